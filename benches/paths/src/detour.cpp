// Recast and Detour, called as Recast's demo calls them for a mesh of one tile.

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

static const int CORNERS = 6, MAX_PATH = 8192;

struct Peer {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[MAX_PATH];
    float corners[3 * MAX_PATH];
};

static void check(bool worked, const char* stage) {
    if (!worked) {
        std::fprintf(stderr, "error: the peer failed in %s\n", stage);
        std::exit(1);
    }
}

static Peer* create(dtNavMeshCreateParams& params) {
    std::vector<unsigned short> flags(params.polyCount, 1);
    std::vector<unsigned char> areas(params.polyCount, 0);
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = CORNERS;
    params.walkableHeight = 2.0f;
    params.walkableRadius = 0.6f;
    params.walkableClimb = 0.9f;
    params.buildBvTree = true;
    unsigned char* data;
    int size;
    check(dtCreateNavMeshData(&params, &data, &size), "dtCreateNavMeshData");
    Peer* peer = new Peer;
    check(dtStatusSucceed(peer->mesh.init(data, size, DT_TILE_FREE_DATA)), "dtNavMesh::init");
    check(dtStatusSucceed(peer->query.init(&peer->mesh, 65535)), "dtNavMeshQuery::init");
    return peer;
}

// The size of a cell in metres, and the rest in cells.
struct Resolution {
    float cell, cell_height;
    int height, climb, radius;
};

// Takes nine numbers for each triangle.
extern "C" Peer* peer_bake(const float* vertices, int count, Resolution resolution) {
    const float cell = resolution.cell, cell_height = resolution.cell_height;
    const int height = resolution.height, climb = resolution.climb, radius = resolution.radius;
    rcContext context(false);
    float min[3], max[3];
    int width, depth;
    rcCalcBounds(vertices, 3 * count, min, max);
    rcCalcGridSize(min, max, cell, &width, &depth);
    std::vector<int> triangles(3 * count);
    for (int i = 0; i < 3 * count; i++) triangles[i] = i;
    std::vector<unsigned char> areas(count, 0);

    rcHeightfield solid;
    check(rcCreateHeightfield(&context, solid, width, depth, min, max, cell, cell_height), "rcCreateHeightfield");
    rcMarkWalkableTriangles(&context, 45.0f, vertices, 3 * count, triangles.data(), count, areas.data());
    check(rcRasterizeTriangles(&context, vertices, areas.data(), count, solid, climb), "rcRasterizeTriangles");
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);

    rcCompactHeightfield open;
    check(rcBuildCompactHeightfield(&context, height, climb, solid, open), "rcBuildCompactHeightfield");
    check(rcErodeWalkableArea(&context, radius, open), "rcErodeWalkableArea");
    check(rcBuildDistanceField(&context, open), "rcBuildDistanceField");
    check(rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20), "rcBuildRegions");
    rcContourSet contours;
    check(rcBuildContours(&context, open, 1.3f, int(12.0f / cell), contours), "rcBuildContours");
    rcPolyMesh mesh;
    check(rcBuildPolyMesh(&context, contours, CORNERS, mesh), "rcBuildPolyMesh");
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    check(rcBuildPolyMeshDetail(&context, mesh, open, 6 * cell, cell_height, *detail), "rcBuildPolyMeshDetail");

    dtNavMeshCreateParams params = {};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyCount = mesh.npolys;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.cs = cell;
    params.ch = cell_height;
    Peer* peer = create(params);
    rcFreePolyMeshDetail(detail);
    return peer;
}

// Takes vertices and polygons in the layout of `rcPolyMesh`.
extern "C" Peer* peer_assemble(const unsigned short* vertices, int vertex_count,
                               const unsigned short* polygons, int polygon_count,
                               const float* min, const float* max, float cell) {
    dtNavMeshCreateParams params = {};
    params.verts = vertices;
    params.vertCount = vertex_count;
    params.polys = polygons;
    params.polyCount = polygon_count;
    rcVcopy(params.bmin, min);
    rcVcopy(params.bmax, max);
    params.cs = params.ch = cell;
    return create(params);
}

// The horizontal length of the path, or NaN if it is not complete.
extern "C" float peer_path(Peer* peer, const float* from, const float* to) {
    const float reach[3] = {2, 4, 2};
    dtPolyRef first = 0, last = 0;
    float start[3], end[3];
    int polygons = 0, corners = 0;
    peer->query.findNearestPoly(from, reach, &peer->filter, &first, start);
    peer->query.findNearestPoly(to, reach, &peer->filter, &last, end);
    peer->query.findPath(first, last, start, end, &peer->filter, peer->corridor, &polygons, MAX_PATH);
    if (polygons == 0 || peer->corridor[polygons - 1] != last) return NAN;
    peer->query.findStraightPath(start, end, peer->corridor, polygons, peer->corners, nullptr, nullptr, &corners, MAX_PATH);
    float length = 0;
    for (const float* at = peer->corners; at < peer->corners + 3 * (corners - 1); at += 3) {
        length += std::sqrt(rcSqr(at[3] - at[0]) + rcSqr(at[5] - at[2]));
    }
    return length;
}

// Writes up to six corners of a polygon and returns their number, or 0 past the last polygon.
extern "C" int peer_polygon(const Peer* peer, int index, float* corners) {
    const dtMeshTile* tile = peer->mesh.getTile(0);
    if (index >= tile->header->polyCount) return 0;
    const dtPoly& polygon = tile->polys[index];
    for (int i = 0; i < polygon.vertCount; i++) rcVcopy(corners + 3 * i, tile->verts + 3 * polygon.verts[i]);
    return polygon.vertCount;
}

extern "C" void peer_free(Peer* peer) { delete peer; }

// With avoidance, agents have the options that Recast's demo starts with. Without, they have none.
extern "C" dtCrowd* crowd_new(Peer* peer, const float* starts, int count, float radius, float height,
                              float speed, float acceleration, bool avoidance) {
    dtCrowd* crowd = new dtCrowd;
    check(crowd->init(count, radius, &peer->mesh), "dtCrowd::init");
    dtObstacleAvoidanceParams sampling = *crowd->getObstacleAvoidanceParams(0);
    sampling.velBias = 0.5f;
    sampling.adaptiveDivs = 7;
    sampling.adaptiveRings = sampling.adaptiveDepth = 3;
    crowd->setObstacleAvoidanceParams(0, &sampling);

    dtCrowdAgentParams agent = {};
    agent.radius = radius;
    agent.height = height;
    agent.maxSpeed = speed;
    agent.maxAcceleration = acceleration;
    agent.collisionQueryRange = 12 * radius;
    agent.pathOptimizationRange = 30 * radius;
    if (avoidance) {
        agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                            DT_CROWD_OBSTACLE_AVOIDANCE;
    }
    for (int i = 0; i < count; i++) check(crowd->addAgent(starts + 3 * i, &agent) == i, "dtCrowd::addAgent");
    return crowd;
}

extern "C" void crowd_move_to(dtCrowd* crowd, int agent, const float* goal) {
    dtPolyRef polygon = 0;
    float point[3];
    crowd->getNavMeshQuery()->findNearestPoly(goal, crowd->getQueryExtents(), crowd->getFilter(0), &polygon, point);
    crowd->requestMoveTarget(agent, polygon, point);
}

extern "C" const float* crowd_position(dtCrowd* crowd, int agent) { return crowd->getAgent(agent)->npos; }

extern "C" void crowd_update(dtCrowd* crowd, float dt) { crowd->update(dt, nullptr); }

extern "C" void crowd_free(dtCrowd* crowd) { delete crowd; }
