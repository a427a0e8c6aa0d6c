//! Builds the C++ side of the `mesh` and `crowd` suites.

fn main() {
    println!("cargo::rerun-if-changed=src/detour.cpp");
    #[cfg(feature = "detour")]
    {
        let mut build = cc::Build::new();
        build
            .cpp(true)
            .include("/usr/include/recastnavigation")
            .file("src/detour.cpp")
            .compile("peer");
        println!("cargo::rustc-link-lib=Recast");
        println!("cargo::rustc-link-lib=DetourCrowd");
        println!("cargo::rustc-link-lib=Detour");
    }
}
