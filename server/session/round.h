#ifndef LINTEL_SERVER_SESSION_ROUND_H_
#define LINTEL_SERVER_SESSION_ROUND_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/inverter.h"
#include "kernel/scene/transaction.h"
#include "lintel/v1/service.pb.h"
#include "server/limits/ledger.h"
#include "server/session/receipts.h"
#include "server/session/submission.h"

namespace lintel::server {

// Returns an error that names `field` if a batch has too many edits or bytes.
std::optional<v1::EditError> CheckBatchSize(std::string_view field, int edits,
                                            size_t bytes, const Limits& limits);

// If a batch is too large, or its client_id or sequence is malformed, drops its
// edits and sets its `refusal`.
void Screen(Submission& batch, const Limits& limits);

// The batches that share one commit and one pass. It works out their answers
// and effects, and changes nothing in the session.
class Round {
 public:
  // Takes room in the tenant's quota for the bytes that the staged batches add
  // to the scene, which may be a negative number.
  using Reserve = std::function<absl::Status(double added)>;

  // All three references must outlive the round.
  Round(const Scene& scene, const SceneUsage& usage, uint64_t revision,
        const Limits& limits, Reserve reserve);

  // Stages a batch, and returns the answer to send once the round is committed.
  // A batch that `receipts` or this round has answered gets that answer again.
  v1::ApplyResponse Answer(const Submission& batch, const Receipts& receipts);
  // Stages a batch, and keeps no receipt of it.
  v1::ApplyResponse Decide(const Submission& batch);

  // True if the round holds over 16 MiB, so later batches should wait for the
  // next.
  bool full() const;

  // Return the result of all the batches so far. The record holds only their
  // receipts, not their effects.
  uint64_t revision() const { return revision_; }
  const Transaction& transaction() const { return transaction_; }
  store::Record& record() { return record_; }

 private:
  std::optional<v1::ApplyResponse> Recall(const v1::ApplyRequest& request,
                                          const Receipts& receipts) const;
  std::optional<v1::EditError> Review(const Submission& batch,
                                      absl::Span<const Effect> effects,
                                      v1::ApplyResponse& answer);
  std::optional<v1::EditError> Invert(const v1::ApplyRequest& request,
                                      size_t effect_count,
                                      v1::ApplyResponse& answer);

  const Scene& scene_;
  const Limits& limits_;
  const Reserve reserve_;
  uint64_t revision_;
  Transaction transaction_;
  store::Record record_;
  size_t receipt_bytes_ = 0;
  // The index of each receipt in the record, by client and sequence.
  absl::flat_hash_map<std::pair<std::string, uint64_t>, int> answered_;
  // The inverter is made when first needed, and has seen `inverted_` effects.
  std::optional<Inverter> inverter_;
  size_t inverted_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_ROUND_H_
