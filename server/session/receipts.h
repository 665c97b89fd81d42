#ifndef LINTEL_SERVER_SESSION_RECEIPTS_H_
#define LINTEL_SERVER_SESSION_RECEIPTS_H_

#include <cstdint>
#include <deque>
#include <list>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "server/store/records.pb.h"

namespace lintel::server {

// A session's recent answers to batches, by client and sequence, so that a
// batch which is sent again gets its first answer and is not applied twice.
//
// Its memory is bounded in three steps. First, old answers lose their inverses.
// Then they are forgotten, but their sequences are not, so those batches are
// still never applied twice. Only a client that kMaxClients others have
// followed is forgotten altogether.
class Receipts {
 public:
  static constexpr size_t kAnswersPerClient = 256;
  static constexpr size_t kMaxClients = 10'000;
  static constexpr size_t kMaxBytes = 64 << 20;

  // Returns the serialised ApplyResponse, or null if there was none or it is
  // forgotten.
  const std::string* Find(std::string_view client, uint64_t sequence) const;
  // True if the client's answers have been forgotten up to `sequence` or
  // beyond.
  bool Forgot(std::string_view client, uint64_t sequence) const;

  void Add(const store::Receipt& receipt);

  // Appends receipts to `snapshot`. Adding them to an empty set recreates this
  // one.
  void Save(store::Record& snapshot) const;

 private:
  struct Client {
    std::string id;
    uint64_t forgotten_up_to = 0;
    absl::btree_map<uint64_t, std::string> answers;
  };

  void ForgetUpTo(uint64_t sequence, Client& client);
  void DropInverse(const std::string& client, uint64_t sequence);
  void Shrink();

  // The most recently answered client comes last.
  std::list<Client> clients_;
  absl::flat_hash_map<std::string_view, std::list<Client>::iterator> by_id_;
  // The clients and sequences of large answers, oldest first.
  std::deque<std::pair<std::string, uint64_t>> large_;
  size_t bytes_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_RECEIPTS_H_
