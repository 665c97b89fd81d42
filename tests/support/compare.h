#ifndef LINTEL_TESTS_SUPPORT_COMPARE_H_
#define LINTEL_TESTS_SUPPORT_COMPARE_H_

#include <memory>
#include <string>

#include "analysis/model.h"
#include "clients/cpp/mirror.h"
#include "kernel/schedule/world.h"
#include "server/feed/feed.h"
#include "systems/testing/test_world.h"

// The slow, obvious path that incremental results are held against.

namespace lintel {

std::string ReadTestFile(const std::string& path);

// A new world from a scene file's content, built on one thread.
std::unique_ptr<TestWorld> BuildFresh(const std::string& file);

// The whole of what a viewer at `cursor` lacks.
v1::SceneUpdate UpdateFrom(server::Feed& feed, const v1::Cursor& cursor,
                           server::View view = {});

// What a viewer with that filter should have.
Model SelectedBy(const server::Filter& filter, const World& world);

// The first difference in any derived component or diagnostic; empty if none.
std::string DerivedDifference(const World& a, const World& b);

// The first thing in which a mirror differs from a model; empty if none. Meshes
// are compared byte for byte, and the mirror may hold no spare one.
std::string MirrorDifference(const client::Mirror& mirror, const Model& model);

}  // namespace lintel

#endif  // LINTEL_TESTS_SUPPORT_COMPARE_H_
