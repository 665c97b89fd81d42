#include "tests/support/store_contract.h"

#include <gmock/gmock.h>

#include <string>
#include <thread>
#include <vector>

#include "server/store/directory.h"

namespace lintel::server {

void StoreContract::Reopen() {
  if (replica_ != 0) {
    EXPECT_TRUE(store_->directory()->Leave(replica_).ok());
  }
  store_ = nullptr;
  store_ = open_();
  if (Directory* directory = store_->directory()) {
    replica_ = directory->Join("here", absl::Hours(1)).value();
  }
}

Claim StoreContract::ClaimOf(const SessionKey& key) {
  if (replica_ == 0) return {key};
  return {key, store_->directory()->Take(key, replica_, true).value().fence};
}

namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;
using Write = Store::Write;

const SessionKey kOak = {"oak", "house"};
const SessionKey kElm = {"elm", "house"};

bool Commit(Store& store, const std::vector<Write>& writes) {
  std::vector<const Write*> pointers(writes.size());
  for (size_t i = 0; i < writes.size(); ++i) pointers[i] = &writes[i];
  return store.Commit(pointers).ok();
}

TEST_P(StoreContract, ANewOneIsEmptyAndCanBeWritten) {
  EXPECT_THAT(store_->ReadHeaders().value(), IsEmpty());
  EXPECT_TRUE(Commit(*store_, {}));
}

TEST_P(StoreContract, AnyBytesComeBackInOrderOfNumberAfterReopening) {
  const std::string odd("\0'\"\\\xff{,}", 8);
  const std::string large(3 << 20, '\xfe');
  const SessionKey key = {"o'ak;--", "A.b_c-1"};
  const Claim claim = ClaimOf(key);
  ASSERT_TRUE(Commit(*store_, {{claim, "first", false, 1ULL << 40, odd}}));
  ASSERT_TRUE(Commit(*store_, {{claim, odd, false, 9, large}}));
  Reopen();
  EXPECT_THAT(store_->ReadHeaders().value(), ElementsAre(Pair(key, odd)));
  EXPECT_TRUE(store_->ReadRecords(ClaimOf(key)).value() ==
              std::vector({large, odd}));
}

TEST_P(StoreContract, ClearingAndErasingTouchOnlyTheirOwnSession) {
  const Claim oak = ClaimOf(kOak);
  const Claim elm = ClaimOf(kElm);
  ASSERT_TRUE(
      Commit(*store_, {{oak, "h", false, 1, "a"}, {elm, "i", false, 1, "b"}}));
  ASSERT_TRUE(Commit(*store_, {{oak, "j", true, 2, "c"}, {elm, "k"}}));
  EXPECT_THAT(store_->ReadHeaders().value(),
              UnorderedElementsAre(Pair(kOak, "j"), Pair(kElm, "k")));
  EXPECT_THAT(store_->ReadRecords(oak).value(), ElementsAre("c"));

  ASSERT_TRUE(Commit(*store_, {{oak}}));
  EXPECT_THAT(store_->ReadHeaders().value(), ElementsAre(Pair(kElm, "k")));
  EXPECT_THAT(store_->ReadRecords(elm).value(), ElementsAre("b"));
  EXPECT_THAT(store_->ReadRecords(ClaimOf(kOak)).value(), IsEmpty());
}

TEST_P(StoreContract, ACommitIsMadeWholeOrNotAtAll) {
  const Claim oak = ClaimOf(kOak);
  const Claim elm = ClaimOf(kElm);
  ASSERT_TRUE(Commit(*store_, {{oak, "h", false, 1, "a"}}));
  EXPECT_FALSE(Commit(
      *store_, {{elm, "i", false, 1, "b"}, {oak, "j", false, 1, "again"}}));
  EXPECT_THAT(store_->ReadHeaders().value(), ElementsAre(Pair(kOak, "h")));
  EXPECT_THAT(store_->ReadRecords(elm).value(), IsEmpty());
  EXPECT_TRUE(Commit(*store_, {{elm, "i", false, 1, "b"}}));
}

TEST_P(StoreContract, AReadBesideCommitsNeverSeesHalfOfOne) {
  const Claim oak = ClaimOf(kOak);
  ASSERT_TRUE(Commit(*store_, {{oak, "h", true, 1, "1"}}));
  const std::jthread writer([&] {
    for (uint64_t i = 2; i <= 50; ++i) {
      EXPECT_TRUE(Commit(*store_, {{oak, "h", true, i, std::to_string(i)}}));
    }
  });
  for (std::vector<std::string> seen = {""}; seen[0] != "50";) {
    seen = store_->ReadRecords(oak).value();
    ASSERT_EQ(seen.size(), 1);
  }
}

}  // namespace
}  // namespace lintel::server
