#ifndef LINTEL_TESTS_SUPPORT_STORE_CONTRACT_H_
#define LINTEL_TESTS_SUPPORT_STORE_CONTRACT_H_

#include <gtest/gtest.h>

#include <functional>
#include <memory>

#include "server/store/store.h"

namespace lintel::server {

// Opens the same store again each time.
using Opener = std::function<std::unique_ptr<Store>()>;

// What every store must do. The parameter gives a new and empty one.
class StoreContract : public ::testing::TestWithParam<Opener (*)()> {
 protected:
  StoreContract() { Reopen(); }

  void Reopen();
  // Once for each session, until the store is reopened.
  Claim ClaimOf(const SessionKey& key);

  std::unique_ptr<Store> store_;

 private:
  const Opener open_ = GetParam()();
  uint64_t replica_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_TESTS_SUPPORT_STORE_CONTRACT_H_
