#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include "server/access/token_list.h"
#include "server/feed/fragmenter.h"
#include "server/limits/limits.h"
#include "server/process/address.h"
#include "server/process/container.h"
#include "server/session/receipts.h"
#include "server/session/uploads.h"

namespace lintel::server {
namespace {

class UploadsTest : public ::testing::Test {
 protected:
  absl::StatusOr<v1::UploadResponse> Append(const std::string& id,
                                            size_t offset, const char* data) {
    v1::UploadRequest chunk;
    chunk.set_upload_id(id);
    chunk.set_offset(offset);
    chunk.set_data(data);
    return uploads_.Append("oak", chunk, absl::UnixEpoch());
  }

  Limits limits_;
  Ledger ledger_{limits_};
  Uploads uploads_{ledger_};
};

TEST_F(UploadsTest, AppendsInOrderAndIgnoresARepeat) {
  const std::string id = Append("", 0, "ab")->upload_id();
  EXPECT_EQ(Append(id, 2, "cd")->size(), 4);
  EXPECT_EQ(Append(id, 2, "cd")->size(), 4);
  EXPECT_FALSE(Append(id, 2, "xy").ok());
  EXPECT_FALSE(Append(id, 9, "ef").ok());
  EXPECT_FALSE(uploads_.Take("another", id).ok());
  EXPECT_EQ(*uploads_.Take("oak", id), "abcd");
  EXPECT_FALSE(uploads_.Take("oak", id).ok());
}

TEST_F(UploadsTest, ExpiryFreesCapacity) {
  limits_.Set(kMaxUploadBytes, Uploads::kLeastBytes);
  const std::string id = Append("", 0, "abc")->upload_id();
  EXPECT_TRUE(absl::IsResourceExhausted(Append("", 0, "de").status()));
  uploads_.DropExpired(absl::UnixEpoch() + Uploads::kLifetime);
  EXPECT_TRUE(Append("", 0, "de").ok());
  EXPECT_TRUE(absl::IsNotFound(uploads_.Take("oak", id).status()));
}

TEST(LedgerTest, EachOfSeveralTenantsGetsHalfOfWhatTheOthersLeave) {
  const Limits limits(kMaxSessions, 100);
  Ledger ledger(limits);
  Share oak(ledger, kMaxSessions, "oak");
  Share elm(ledger, kMaxSessions, "elm");
  Share ash(ledger, kMaxSessions, "ash");
  EXPECT_TRUE(oak.Resize(100).ok());
  oak.Set(0);
  ledger.SetQuotas({{{{"ash", "sessions"}, 90}}, /*has_several_tenants=*/true});
  EXPECT_TRUE(absl::IsResourceExhausted(oak.Resize(51)));
  EXPECT_TRUE(oak.Resize(50).ok());
  EXPECT_EQ(elm.TakeUpTo(100), 25);
  EXPECT_EQ(elm.amount(), 25);
  EXPECT_EQ(ash.TakeUpTo(100), 25);
  EXPECT_TRUE(oak.Resize(49).ok());
}

TEST(ContainerTest, ItsLimitsCountOnlyIfTheyAreSetAndBelowTheMachines) {
  const std::filesystem::path group = ::testing::TempDir() + "/cgroup";
  std::filesystem::create_directories(group / "cpu");
  const int cores = AvailableCores(group);
  const size_t bytes = AvailableBytes(group);
  std::ofstream(group / "cpu.max") << "max 100000\n";
  std::ofstream(group / "memory.max") << "max\n";
  EXPECT_EQ(AvailableCores(group), cores);
  EXPECT_EQ(AvailableBytes(group), bytes);
  std::ofstream(group / "cpu.max") << "50000 100000\n";
  std::ofstream(group / "memory.max") << "1048576\n";
  EXPECT_EQ(AvailableCores(group), 1);
  EXPECT_EQ(AvailableBytes(group), 1 << 20);

  std::filesystem::remove(group / "cpu.max");
  std::ofstream(group / "cpu/cpu.cfs_period_us") << "100000\n";
  for (const auto& [quota, expected] :
       {std::pair("-1", cores), {"100000", 1}, {"900000000", cores}}) {
    std::ofstream(group / "cpu/cpu.cfs_quota_us") << quota;
    EXPECT_EQ(AvailableCores(group), expected);
  }
}

TEST(ReceiptsTest, AnOldAnswerIsForgottenButNotItsSequence) {
  Receipts receipts;
  store::Receipt receipt;
  receipt.set_client_id("a");
  receipt.set_answer("yes");
  for (size_t i = 1; i <= Receipts::kAnswersPerClient + 2; ++i) {
    receipt.set_sequence(i);
    receipts.Add(receipt);
  }
  store::Record snapshot;
  receipts.Save(snapshot);
  Receipts restored;
  for (const store::Receipt& saved : snapshot.receipts()) restored.Add(saved);
  for (const Receipts* each : {&receipts, &restored}) {
    EXPECT_EQ(each->Find("a", 2), nullptr);
    EXPECT_TRUE(each->Forgot("a", 2));
    EXPECT_EQ(*each->Find("a", 3), "yes");
    EXPECT_FALSE(each->Forgot("a", 3));
    EXPECT_FALSE(each->Forgot("b", 2));
  }
}

TEST(TokenListTest, ReadsAFileAsAnEditorOnAnySystemSavesIt) {
  const auto list = TokenList::Parse(
      "\xEF\xBB\xBF# Oak Ltd\r\n\r\n\ttoken  0123456789abcdef\toak edit # "
      "ours\r\n"
      "quota oak sessions=5 total-bytes=2KiB");
  ASSERT_TRUE(list.ok()) << list.status();
  const Grant grant = list->Find("0123456789abcdef").value();
  EXPECT_EQ(grant.tenant, "oak");
  EXPECT_EQ(grant.right, v1::RIGHT_EDIT);
  EXPECT_EQ(list->quotas().given,
            (decltype(Quotas::given){{{"oak", "sessions"}, 5},
                                     {{"oak", "total-bytes"}, 2048}}));
  EXPECT_FALSE(list->Find("0123456789abcde"));
}

TEST(TokenListTest, AnErrorNamesTheLineAndNoSecret) {
  for (const std::string line :
       {"token SECRET oak edit", "SECRET0123456789 oak edit",
        "token oak edit SECRET0123456789", "token SECRET0123456789 oak owner",
        "token SECRET0123456789 o/k edit", "token 0123456789abcdef elm view",
        "quota oak SECRET=1", "quota oak sessions=-1"}) {
    const absl::Status status =
        TokenList::Parse("token 0123456789abcdef oak edit\n" + line).status();
    EXPECT_TRUE(status.message().starts_with("line 2: ")) << line;
    EXPECT_EQ(status.message().find("SECRET0"), std::string::npos) << status;
  }
}

TEST(FragmenterTest, NoMessageIsTooLargeWhateverTheSizesOfEntries) {
  Delta delta;
  for (size_t count = 1; count < 400000; count += count / 8 + 1) {
    delta.meshes.push_back(std::make_shared<Mesh>(
        Mesh{.id = count, .indices = std::vector<uint32_t>(count)}));
  }
  delta.nodes.push_back({.mesh_count = delta.meshes.size()});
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

TEST(AddressTest, KnowsLoopback) {
  for (const char* host : {"127.0.0.1", "127.9.9.9", "::1", "localhost"}) {
    EXPECT_TRUE(Address{host}.IsLoopback()) << host;
  }
  for (const char* host : {"0.0.0.0", "::", "128.0.0.1", "127.example.com"}) {
    EXPECT_FALSE(Address{host}.IsLoopback()) << host;
  }
}

}  // namespace
}  // namespace lintel::server
