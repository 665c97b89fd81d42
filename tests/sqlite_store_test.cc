#include "server/store/sqlite_store.h"

#include "tests/support/store_contract.h"
#include "wire/random_id.h"

namespace lintel::server {
namespace {

Opener InNewFolder() {
  return [folder = ::testing::TempDir() + "/" + RandomId()] {
    return OpenSqliteStore(folder).value();
  };
}

INSTANTIATE_TEST_SUITE_P(Sqlite, StoreContract, ::testing::Values(InNewFolder));

}  // namespace
}  // namespace lintel::server
