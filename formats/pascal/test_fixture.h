#ifndef LINTEL_FORMATS_PASCAL_TEST_FIXTURE_H_
#define LINTEL_FORMATS_PASCAL_TEST_FIXTURE_H_

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "formats/files.h"
#include "systems/standard_engine.h"
#include "systems/testing/matchers.h"
#include "systems/testing/test_world.h"

// The fixture of the tests that read and write the Pascal Editor's files.

namespace lintel {

inline constexpr char kSquare[] = "'polygon':[[0,0],[4,0],[4,4],[0,4]]";
inline constexpr char kLine[] = "'start':[0,1],'end':[4,1]";

// Tests write JSON with single quotes.
inline std::string Quoted(std::string_view json) {
  return absl::StrReplaceAll(json, {{"'", "\""}});
}

// Returns one entry of a file's "nodes", with a comma before it.
template <typename... Parts>
std::string Node(const char* id, const char* type, const char* parent,
                 const Parts&... fields) {
  return absl::StrCat(",'", id, "':{'id':'", id, "','type':'", type,
                      "','parentId':'", parent, "'",
                      sizeof...(fields) > 0 ? "," : "", fields..., "}");
}

class PascalTest : public ::testing::Test {
 protected:
  void ReadFile(const std::string& file) {
    warnings_.clear();
    absl::StatusOr<Scene> scene = ReadScene(StandardEngine(), file, warnings_);
    ASSERT_TRUE(scene.ok()) << scene.status() << file;
    world_ = std::make_unique<TestWorld>(*std::move(scene));
  }

  // The nodes go in a building "b", which has a current level "l".
  template <typename... Nodes>
  void Read(const Nodes&... nodes) {
    ReadFile(Quoted(absl::StrCat("{'nodes':{'b':{'type':'building'}",
                                 Node("l", "level", "b", "'height':2.5"),
                                 nodes..., "},'rootNodeIds':['b']}")));
  }

  // Writes a world for the editor, and keeps the warnings.
  std::string Written(TestWorld& world) {
    warnings_.clear();
    return WriteModel(Model::Capture(world.world()), v1::FORMAT_PASCAL_JSON, {},
                      warnings_)
        .value();
  }

  const v1::Node& Get(const char* id) { return world_->Node(id); }
  const v1::Material& Paint(const char* id, const char* slot) {
    return world_->world().scene().resources()->materials().at(
        Get(id).slots().at(slot));
  }
  void ExpectWarning(const char* text) {
    EXPECT_THAT(warnings_,
                ::testing::Contains(::testing::Field(
                    &Diagnostic::message, ::testing::HasSubstr(text))))
        << text;
  }

  Diagnostics warnings_;
  std::unique_ptr<TestWorld> world_;
};

}  // namespace lintel

#endif  // LINTEL_FORMATS_PASCAL_TEST_FIXTURE_H_
