#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "server/address.h"
#include "server/fragmenter.h"
#include "server/uploads.h"

namespace lintel::server {
namespace {

v1::UploadRequest Chunk(const std::string& id, size_t offset,
                        const char* data) {
  v1::UploadRequest chunk;
  chunk.set_upload_id(id);
  chunk.set_offset(offset);
  chunk.set_data(data);
  return chunk;
}

TEST(UploadsTest, AppendsInOrderAndIgnoresARepeat) {
  Uploads uploads;
  const absl::Time now = absl::UnixEpoch();
  const std::string id = uploads.Append(Chunk("", 0, "ab"), now)->upload_id();
  EXPECT_EQ(uploads.Append(Chunk(id, 2, "cd"), now)->size(), 4);
  EXPECT_EQ(uploads.Append(Chunk(id, 2, "cd"), now)->size(), 4);
  EXPECT_FALSE(uploads.Append(Chunk(id, 2, "xy"), now).ok());
  EXPECT_FALSE(uploads.Append(Chunk(id, 9, "ef"), now).ok());
  EXPECT_EQ(*uploads.Take(id, now), "abcd");
  EXPECT_FALSE(uploads.Take(id, now).ok());
}

TEST(UploadsTest, ExpiryFreesCapacity) {
  Uploads uploads(/*capacity=*/4);
  const absl::Time now = absl::UnixEpoch();
  const std::string id = uploads.Append(Chunk("", 0, "abc"), now)->upload_id();
  EXPECT_TRUE(absl::IsResourceExhausted(
      uploads.Append(Chunk("", 0, "de"), now).status()));
  EXPECT_TRUE(
      uploads.Append(Chunk("", 0, "de"), now + Uploads::kLifetime).ok());
  EXPECT_TRUE(
      absl::IsNotFound(uploads.Take(id, now + Uploads::kLifetime).status()));
}

TEST(FragmenterTest, NoMessageIsTooLargeWhateverTheSizesOfEntries) {
  Delta delta;
  for (size_t count = 1; count < 400000; count += count / 8 + 1) {
    delta.meshes.push_back(std::make_shared<Mesh>(
        Mesh{.id = count, .indices = std::vector<uint32_t>(count)}));
  }
  delta.removed.assign(400000, Handle(1, 1 << 23));
  Fragmenter fragments(delta);
  v1::SceneUpdate whole;
  std::string spill;
  while (!whole.last()) {
    const v1::SceneUpdate fragment = fragments.Next();
    EXPECT_LE(fragment.ByteSizeLong(), kMaxMessageBytes);
    spill += fragment.spill();
    whole.MergeFrom(fragment);
  }
  ASSERT_TRUE(whole.MergeFromString(spill));
  EXPECT_EQ(whole.removed_size(), delta.removed.size());
  EXPECT_EQ(whole.meshes_size(), delta.meshes.size());
  for (const v1::Mesh& mesh : whole.meshes()) {
    EXPECT_EQ(mesh.indices().size(), 4 * mesh.id());
  }
}

TEST(AddressTest, ParsesHostAndPort) {
  EXPECT_EQ(Address::Parse("[::1]:80")->host, "::1");
  EXPECT_EQ(Address::Parse("[::1]:80")->ToString(), "[::1]:80");
  for (const char* text : {"7450", ":7450", "host:", "host:70000"}) {
    EXPECT_FALSE(Address::Parse(text).ok()) << text;
  }
}

}  // namespace
}  // namespace lintel::server
