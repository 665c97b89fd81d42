#include "formats/files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "systems/standard_engine.h"
#include "systems/testing/test_world.h"

namespace lintel {
namespace {

using ::testing::HasSubstr;

std::string Write(TestWorld& world, v1::Format format) {
  return *WriteModel(Model::Capture(world.world()), format);
}

std::string Convert(const std::string& file, v1::Format format) {
  Diagnostics warnings;
  TestWorld world(ReadScene(StandardEngine(), file, warnings).value());
  return Write(world, format);
}

std::string ErrorFor(const std::string& file) {
  Diagnostics warnings;
  return std::string(
      ReadScene(StandardEngine(), file, warnings).status().message());
}

// Returns a file with a sample of everything that a careless format would lose.
std::string Awkward(v1::Format format) {
  TestWorld world;
  world.AddWall("wall", {0.1 + 0.2, 0}, {4, 1e-300},
                "thickness:0.1, bulge:-0.0");
  world.Add(
      "b", "level",
      R"(group:{}, name:'\"é\n', hidden:false, slots:{z:'1', a:'2', m:'3'})");
  world.Add(
      "a", "level",
      "item:{}, disabled:true, extensions:{'my.Thing':'/wAB', 'my.Tag':''}");
  world.Edit("move:{id:'b', before:'wall'}",
             "configure:{resources:{materials:{m:{opacity:0}}, "
             "imported:{pascal:'{}'}}}");
  return Write(world, format);
}

TEST(FilesTest, OwnFormatsLoseNothing) {
  const std::string binary = Awkward(v1::FORMAT_LINTEL);
  const std::string json = Awkward(v1::FORMAT_LINTEL_JSON);
  EXPECT_EQ(Convert(json, v1::FORMAT_LINTEL), binary);
  EXPECT_EQ(Convert(binary, v1::FORMAT_LINTEL_JSON), json);
  EXPECT_EQ(Convert(json, v1::FORMAT_GLB), Awkward(v1::FORMAT_GLB));
}

TEST(FilesTest, EveryTruncationIsRefused) {
  for (
      const std::string& file :
      {Awkward(v1::FORMAT_LINTEL), Awkward(v1::FORMAT_LINTEL_JSON),
       std::string(
           R"({"nodes":{"é":{"type":"level","height":2.5e0,"visible":true}}})")}) {
    for (size_t size = 1; size < file.size() - file.ends_with('\n'); ++size) {
      ASSERT_THAT(ErrorFor(file.substr(0, size)), HasSubstr("cut short"))
          << size;
    }
  }
}

TEST(FilesTest, SaysWhyAFileIsNoScene) {
  EXPECT_THAT(ErrorFor(" \n"), HasSubstr("empty"));
  EXPECT_THAT(ErrorFor("%PDF-1.7"), HasSubstr("no scene"));
  EXPECT_THAT(ErrorFor(Awkward(v1::FORMAT_GLB)), HasSubstr("glTF"));
  EXPECT_THAT(ErrorFor(R"({"repository":{"type":"git"}})"),
              HasSubstr("no \"nodes\""));
  EXPECT_THAT(ErrorFor(R"({"nodes":{"root":{"inputs":{}}}})"),
              HasSubstr("no scene"));
  EXPECT_THAT(ErrorFor(R"({"formatVersion":3,"nodes":[{"beam":{}}]})"),
              HasSubstr("format version 3"));
  EXPECT_THAT(ErrorFor("{\n  \"nodes\": {,}}"), HasSubstr("line 2, column 13"));
  EXPECT_THAT(ErrorFor("{\"nodes\":{\"caf\xE9\":{}}}"),
              HasSubstr("not UTF-8 at line 1, column 15"));
  EXPECT_THAT(ErrorFor(R"({"nodes":[{"id":"a","wal":{}}]})"), HasSubstr("wal"));
}

TEST(FilesTest, ReadsAllThatJavaScriptWrites) {
  const std::string json = Convert(
      R"({"nodes":{"a":{"type":"site","name":"\ud83d \ud83d\ude00 \\ud83d 100000000000000000000","big":-100000000000000000000}}})",
      v1::FORMAT_LINTEL_JSON);
  EXPECT_EQ(FromJson<v1::Scene>(json).nodes(0).name(),
            "\uFFFD \U0001F600 \\ud83d 100000000000000000000");
}

TEST(FilesTest, HalfASurrogatePairLeavesItsNeighboursAlone) {
  const std::string json = Convert(
      R"({"nodes":{"a":{"type":"site","name":"\ude00a\ud83d\"b\ud83d\nc\ud83d"}}})",
      v1::FORMAT_LINTEL_JSON);
  EXPECT_EQ(FromJson<v1::Scene>(json).nodes(0).name(),
            "\uFFFDa\uFFFD\"b\uFFFD\nc\uFFFD");
}

TEST(FilesTest, ReadsByteOrderMarksAndUtf16) {
  const std::string clean =
      "{\"nodes\":{\"\u00E9\U0001F3E0\":{\"type\":\"site\"}}}";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char16_t unit : std::u16string(
           u"{\"nodes\":{\"\u00E9\U0001F3E0\":{\"type\":\"site\"}}}")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  for (const std::string& file :
       {"\xEF\xBB\xBF" + clean, little, big, little.substr(2), big.substr(2)}) {
    EXPECT_EQ(Convert(file, v1::FORMAT_LINTEL),
              Convert(clean, v1::FORMAT_LINTEL));
  }
}

}  // namespace
}  // namespace lintel
