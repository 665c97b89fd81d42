#include "server/session/round.h"

#include "absl/strings/str_cat.h"
#include "google/protobuf/io/coded_stream.h"
#include "server/feed/fragmenter.h"
#include "server/feed/wire.h"
#include "server/limits/limits.h"
#include "systems/wall/edits/plan_edits.h"

namespace lintel::server {
namespace {

using Error = v1::EditError;

constexpr size_t kMaxClientIdBytes = 128;
constexpr size_t kMostWarningBytes = 16 << 10;
constexpr size_t kFullRoundBytes = 16 << 20;

Error Refuse(Error::Code code, std::string_view field,
             std::string_view reason) {
  Error error;
  error.set_code(code);
  error.set_field(field);
  error.set_reason(reason);
  return error;
}

v1::ApplyResponse AnswerWith(Error error) {
  v1::ApplyResponse answer;
  *answer.mutable_error() = std::move(error);
  return answer;
}

// Returns the size of the edits as they are encoded in a request.
size_t BytesOf(const Batch& batch) {
  size_t bytes = 0;
  for (const v1::Edit& edit : batch) {
    const size_t size = edit.ByteSizeLong();
    bytes +=
        1 + google::protobuf::io::CodedOutputStream::VarintSize64(size) + size;
  }
  return bytes;
}

// An inverse that does not fit in a message is left for ReadInverse.
v1::ApplyResponse ToFit(v1::ApplyResponse answer) {
  if (const size_t size = answer.ByteSizeLong(); size > kMaxMessageBytes) {
    Batch().Swap(answer.mutable_inverse());
    answer.set_inverse_bytes(size);
  }
  return answer;
}

std::optional<Error> CheckIdentity(const v1::ApplyRequest& request) {
  if (request.client_id().size() > kMaxClientIdBytes) {
    return Refuse(
        Error::CODE_INVALID_VALUE, "client_id",
        absl::StrCat("must be at most ", kMaxClientIdBytes, " bytes long"));
  }
  if (request.client_id().empty() != (request.sequence() == 0)) {
    return Refuse(Error::CODE_INVALID_VALUE, "sequence",
                  "must be given with client_id, and starts at 1");
  }
  return std::nullopt;
}

}  // namespace

std::optional<Error> CheckBatchSize(std::string_view field, int edits,
                                    size_t bytes, const Limits& limits) {
  const Limit& limit =
      edits > limits[kMaxBatchEdits] ? kMaxBatchEdits : kMaxBatchBytes;
  if (edits <= limits[kMaxBatchEdits] && bytes <= limits[kMaxBatchBytes]) {
    return std::nullopt;
  }
  return Refuse(Error::CODE_LIMIT_EXCEEDED, field,
                "goes past " + limits.Describe(limit));
}

void Screen(Submission& batch, const Limits& limits) {
  v1::ApplyRequest& request = batch.request;
  if (std::optional<Error> error = CheckIdentity(request)) {
    batch.refusal = std::move(error);
    request.clear_client_id();
  }
  if (!batch.refusal) {
    batch.refusal = CheckBatchSize("edits", request.edits_size(),
                                   BytesOf(request.edits()), limits);
  }
  if (batch.refusal) Batch().Swap(request.mutable_edits());
}

Round::Round(const Scene& scene, const SceneUsage& usage, uint64_t revision,
             const Limits& limits, Reserve reserve)
    : scene_(scene),
      limits_(limits),
      reserve_(std::move(reserve)),
      revision_(revision),
      transaction_(scene, &usage, ExpandPlanEdit) {}

// A refusal is remembered too. Otherwise a repeat could be accepted after the
// batches that followed it.
v1::ApplyResponse Round::Answer(const Submission& batch,
                                const Receipts& receipts) {
  const v1::ApplyRequest& request = batch.request;
  if (request.client_id().empty()) return Decide(batch);
  if (std::optional<v1::ApplyResponse> first = Recall(request, receipts)) {
    return ToFit(*std::move(first));
  }
  v1::ApplyResponse answer = Decide(batch);
  answered_[{request.client_id(), request.sequence()}] =
      record_.receipts_size();
  store::Receipt& receipt = *record_.add_receipts();
  receipt.set_client_id(request.client_id());
  receipt.set_sequence(request.sequence());
  receipt.set_answer(answer.SerializeAsString());
  receipt_bytes_ += receipt.answer().size();
  return ToFit(std::move(answer));
}

bool Round::full() const {
  return transaction_.rewritten_bytes() + receipt_bytes_ > kFullRoundBytes;
}

std::optional<v1::ApplyResponse> Round::Recall(const v1::ApplyRequest& request,
                                               const Receipts& receipts) const {
  const auto here =
      answered_.find(std::pair(request.client_id(), request.sequence()));
  const std::string* first =
      here != answered_.end()
          ? &record_.receipts(here->second).answer()
          : receipts.Find(request.client_id(), request.sequence());
  if (v1::ApplyResponse answer;
      first != nullptr && answer.ParseFromString(*first)) {
    return answer;
  }
  if (!receipts.Forgot(request.client_id(), request.sequence())) {
    return std::nullopt;
  }
  return AnswerWith(Refuse(Error::CODE_ANSWER_FORGOTTEN, "sequence",
                           "is older than the answers that are kept; a new run "
                           "of a client needs a new client_id"));
}

v1::ApplyResponse Round::Decide(const Submission& batch) {
  if (batch.refusal) return AnswerWith(*batch.refusal);
  const v1::ApplyRequest& request = batch.request;
  if (request.has_expected_revision() &&
      request.expected_revision() != revision_) {
    return AnswerWith(
        Refuse(Error::CODE_ABORTED, "expected_revision",
               absl::StrCat("is ", request.expected_revision(),
                            ", but the session is at revision ", revision_)));
  }
  v1::ApplyResponse answer;
  answer.set_revision(revision_ + 1);
  const std::optional<Error> error = transaction_.Stage(
      request.edits(), [&](absl::Span<const Effect> effects) {
        return Review(batch, effects, answer);
      });
  if (error) return AnswerWith(*error);
  revision_ = answer.revision();
  return answer;
}

std::optional<Error> Round::Review(const Submission& batch,
                                   absl::Span<const Effect> effects,
                                   v1::ApplyResponse& answer) {
  const absl::Status room = reserve_(transaction_.growth().bytes);
  if (!room.ok()) return Refuse(Error::CODE_LIMIT_EXCEEDED, "", room.message());
  AppendWithin(kMostWarningBytes, transaction_.warnings(),
               *answer.mutable_warnings());
  answer.mutable_created()->Add(transaction_.created().begin(),
                                transaction_.created().end());
  if (answer.ByteSizeLong() > kMaxMessageBytes / 2) {
    return Refuse(
        Error::CODE_LIMIT_EXCEEDED, "edits",
        "make more ids than a reply can list; send them in several batches");
  }
  if (!batch.request.return_inverse()) return std::nullopt;
  return Invert(batch.request, effects.size(), answer);
}

// An inverse that could not be fetched or applied would be a false promise, so
// its batch is refused.
std::optional<Error> Round::Invert(const v1::ApplyRequest& request,
                                   size_t effect_count,
                                   v1::ApplyResponse& answer) {
  const absl::Span<const Effect> staged = transaction_.effects();
  const size_t first = staged.size() - effect_count;
  if (!inverter_) {
    inverter_.emplace(scene_);
    inverted_ = 0;
  }
  inverter_->Invert(staged.subspan(inverted_, first - inverted_));
  *answer.mutable_inverse() = inverter_->Invert(staged.subspan(first));
  inverted_ = staged.size();
  std::optional<Error> error = CheckBatchSize(
      "inverse", answer.inverse_size(), BytesOf(answer.inverse()), limits_);
  if (!error && (request.client_id().empty() || request.dry_run()) &&
      answer.ByteSizeLong() > kMaxMessageBytes) {
    error = Refuse(
        Error::CODE_INVALID_VALUE, request.dry_run() ? "dry_run" : "client_id",
        request.dry_run()
            ? "cannot return an inverse too large for one message"
            : "is required when the inverse is too large for one message");
  }
  if (error) inverter_.reset();
  return error;
}

}  // namespace lintel::server
