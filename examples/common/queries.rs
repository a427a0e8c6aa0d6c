//! Files with one query a row.

use std::str::FromStr;

/// A start and a goal, and the length that the file gives for the way between them.
pub struct Query<P> {
    pub from: P,
    pub to: P,
    pub length: Option<f32>,
}

/// A Moving AI scenario file. Its columns are the bucket, the map, its width and height, the
/// start's and the goal's cell, and the length. Each row must be for a map of `map_size`.
pub fn scenarios(contents: &[u8], map_size: [u32; 2]) -> Result<Vec<Query<[i32; 2]>>, String> {
    rows(contents, |line| {
        // Between tabs, the map's name may hold spaces.
        let mut columns: Vec<_> =
            line.split('\t').map(str::trim).filter(|c| !c.is_empty()).collect();
        if columns.len() < 8 {
            columns = line.split_whitespace().collect();
        }
        if columns[0].eq_ignore_ascii_case("version") {
            return Ok(None);
        }
        let [width, height, x, y, to_x, to_y] = numbers(&columns, 2, "a whole number", |_| true)?;
        let [map_width, map_height]: [u32; 2] = map_size;
        if [width, height].map(i64::from) != map_size.map(i64::from) {
            return Err(format!(
                "the scenario is for a map of {width} by {height} cells, but this map has \
                 {map_width} by {map_height}"
            ));
        }
        let length = columns.get(8).and_then(|length| length.parse().ok());
        Ok(Some(Query { from: [x, y], to: [to_x, to_y], length }))
    })
}

/// Rows that begin with the start's and the goal's X, Y and Z.
pub fn point_pairs(contents: &[u8]) -> Result<Vec<Query<[f32; 3]>>, String> {
    rows(contents, |line| {
        let columns: Vec<_> = line.split_whitespace().collect();
        let [x, y, z, to @ ..] =
            numbers(&columns, 0, "a finite number such as -1.5", |n: &f32| n.is_finite())?;
        let length = columns.get(6).and_then(|length| length.parse().ok());
        Ok(Some(Query { from: [x, y, z], to, length }))
    })
}

/// Skips blank lines, and those that begin with `#`.
fn rows<T>(
    contents: &[u8],
    read: impl Fn(&str) -> Result<Option<T>, String>,
) -> Result<Vec<T>, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(contents);
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
    let lines = lines.filter(|(_, line)| !(line.is_empty() || line.starts_with('#')));
    let read =
        |(n, line): (u64, _)| read(line).map_err(|why| format!("line {n}: {why}")).transpose();
    lines.filter_map(read).collect()
}

/// Six numbers, from the column after the first `skip`.
fn numbers<N: FromStr + Default + Copy>(
    columns: &[&str],
    skip: usize,
    wanted: &str,
    is_fit: impl Fn(&N) -> bool,
) -> Result<[N; 6], String> {
    let (needed, found) = (skip + 6, columns.len());
    let words = columns.get(skip..needed).ok_or_else(|| {
        format!("a row needs {needed} columns with spaces or tabs between them, but has {found}")
    })?;
    let mut numbers = [N::default(); 6];
    for (number, word) in numbers.iter_mut().zip(words) {
        let unfit = || format!("{:?} is not {wanted}", word.chars().take(24).collect::<String>());
        *number = word.parse().ok().filter(&is_fit).ok_or_else(unfit)?;
    }
    Ok(numbers)
}
