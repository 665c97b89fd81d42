// A killed process leaves its unsynced writes to the system, which still makes
// them. Here a VFS keeps what a disk would hold after a power cut.

#include <gtest/gtest.h>
#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "clients/cpp/client.h"
#include "server/server.h"
#include "systems/standard_engine.h"
#include "tests/faults/history.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

namespace fs = std::filesystem;

// The content of each file, by name.
using Image = std::map<std::string, std::string>;

// The default VFS while it exists. It notes what each file held when it was
// last synced. The file of acknowledgements is not SQLite's, and a cut keeps
// all of it, which is when a torn commit is likeliest to be taken for damage.
class ForgetfulDisk {
 public:
  ForgetfulDisk(const fs::path& folder, bool honours_syncs)
      : folder_(folder),
        synced_{{"lintel.db", ReadTestFile(folder / "lintel.db")}},
        honours_syncs_(honours_syncs) {
    instance = this;
    vfs_.zName = "forgetful";
    vfs_.xOpen = Open;
    sqlite3_vfs_register(&vfs_, /*makeDflt=*/1);
  }
  ~ForgetfulDisk() {
    sqlite3_vfs_unregister(&vfs_);
    sqlite3_vfs_register(real_, /*makeDflt=*/1);
  }

  // What cuts would have left since the last call: one during each sync, with a
  // random half of its sectors written, and one now.
  std::vector<Image> TakeCuts() {
    absl::MutexLock lock(mutex_);
    AddCut();
    return std::exchange(cuts_, {});
  }

 private:
  struct File {
    fs::path path;
    sqlite3_io_methods methods;
    int (*sync)(sqlite3_file*, int);
  };

  static int Open(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags,
                  int* taken) {
    const int code =
        instance->real_->xOpen(instance->real_, name, file, flags, taken);
    if (code != SQLITE_OK || name == nullptr) return code;
    absl::MutexLock lock(instance->mutex_);
    File& known =
        instance->files_[file] = {name, *file->pMethods, file->pMethods->xSync};
    known.methods.xSync = Sync;
    file->pMethods = &known.methods;
    return code;
  }

  static int Sync(sqlite3_file* file, int flags) {
    absl::MutexLock lock(instance->mutex_);
    const File& known = instance->files_.at(file);
    if (instance->honours_syncs_) instance->Save(known.path);
    return known.sync(file, flags);
  }

  Image& AddCut() {
    Image& cut = cuts_.emplace_back(synced_);
    cut["lintel.db-ack"] = ReadTestFile(folder_ / "lintel.db-ack");
    return cut;
  }

  // Closing a descriptor drops the process's locks, which only matters to
  // others.
  void Save(const fs::path& path) {
    constexpr size_t kSector = 512;
    const std::string written = ReadTestFile(path);
    std::string& torn = AddCut()[path.filename()];
    torn.resize(std::max(torn.size(), written.size()));
    for (size_t at = 0; at < written.size(); at += kSector) {
      if (random_() % 2 == 0) written.copy(&torn[at], kSector, at);
    }
    synced_[path.filename()] = written;
  }

  static inline ForgetfulDisk* instance = nullptr;

  sqlite3_vfs* const real_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs vfs_ = *real_;
  absl::Mutex mutex_;
  std::map<sqlite3_file*, File> files_;
  const fs::path folder_;
  Image synced_;
  std::vector<Image> cuts_;
  const bool honours_syncs_;
  std::mt19937 random_{1};
};

struct Running {
  explicit Running(const fs::path& folder)
      : server(server::Server::Start(StandardEngine(), {.data_folder = folder})
                   .value()) {}

  std::unique_ptr<server::Server> server;
  client::Client client{server->grpc_address().ToString()};
};

// True if a server that starts from the image finds the session damaged. If it
// does not, the session must have every acknowledged step, and take the next.
bool IsDamagedAfter(const Image& cut, int acknowledged) {
  const fs::path folder = ::testing::TempDir() + "/cut";
  fs::remove_all(folder);
  fs::create_directory(folder);
  for (const auto& [name, content] : cut) {
    std::ofstream(folder / name) << content;
  }
  const Running running(folder);
  const v1::Session session = running.client.GetSession("s").value();
  if (session.state() == v1::Session::STATE_DAMAGED) return true;
  const int revision = session.revision();
  EXPECT_GE(revision, acknowledged);
  EXPECT_EQ(
      running.client.Apply("s", StepOf(0, revision + 1)).value().revision(),
      revision + 1);
  return false;
}

// Returns how many cuts are reported to have lost an acknowledged batch.
int CountLosses(bool honours_syncs, int steps) {
  const fs::path folder =
      absl::StrCat(::testing::TempDir(), "/data", honours_syncs);
  CHECK_OK(Running(folder).client.ImportSession(kStartingScene, "s"));
  // With the steps acknowledged by then.
  std::vector<std::pair<Image, int>> cuts;
  {
    ForgetfulDisk disk(folder, honours_syncs);
    {
      const Running running(folder);
      for (int step = 1; step <= steps; ++step) {
        v1::ApplyRequest batch = StepOf(0, step);
        // Large enough for the log to be compacted several times.
        batch.mutable_edits(1)->mutable_create()->set_name(
            std::string(9000, 'x'));
        EXPECT_EQ(running.client.Apply("s", batch).value().revision(), step);
        for (Image& cut : disk.TakeCuts()) {
          cuts.emplace_back(std::move(cut), step - 1);
        }
        cuts.back().second = step;
      }
    }
    // Those of the last checkpoint.
    for (Image& cut : disk.TakeCuts()) cuts.emplace_back(std::move(cut), steps);
  }
  return std::ranges::count_if(cuts, [](const auto& cut) {
    return IsDamagedAfter(cut.first, cut.second);
  });
}

TEST(PowerCutTest, LosesNoAcknowledgedBatch) {
  EXPECT_EQ(CountLosses(/*honours_syncs=*/true, 30), 0);
}

TEST(PowerCutTest, WouldWithoutSyncsAndSaysSo) {
  EXPECT_GT(CountLosses(/*honours_syncs=*/false, 3), 0);
}

}  // namespace
}  // namespace lintel
