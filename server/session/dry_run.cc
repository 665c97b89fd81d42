#include "server/session/dry_run.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "absl/algorithm/container.h"
#include "server/limits/limits.h"
#include "server/session/round.h"

namespace lintel::server {

namespace {

void AddWarnings(const World& world, absl::Span<const Effect> effects,
                 v1::ApplyResponse& answer) {
  World fork(world);
  fork.Apply(effects);
  const std::vector<Handle> nodes = fork.Update().nodes();
  const auto warnings_in = [&](const World& each) {
    Diagnostics all;
    for (const Handle node : nodes) {
      const bool exists = node.row() < each.scene().RowCount(node.kind()) &&
                          each.scene().exists(node);
      if (exists) {
        absl::c_move(each.DiagnosticsOf(node), std::back_inserter(all));
      }
    }
    return all;
  };
  AddRaisedAndCleared(warnings_in(world), warnings_in(fork), answer);
}

}  // namespace

v1::ApplyResponse DryRun(const Runtime& runtime, const SessionKey& key,
                         const Revision& revision, const Submission& batch) {
  const World& world = revision.snapshot->world();
  Share growth(runtime.ledger, kMaxTotalBytes, key.tenant);
  Round round(
      world.scene(), revision.usage, revision.number, runtime.limits,
      [&](double added) { return growth.Resize(std::max(added, 0.0)); });
  v1::ApplyResponse answer = round.Decide(batch);
  if (answer.has_error()) return answer;
  answer.set_revision(revision.number);
  if (batch.request.wait()) {
    AddWarnings(world, round.transaction().effects(), answer);
  }
  return answer;
}

}  // namespace lintel::server
