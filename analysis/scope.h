#ifndef LINTEL_ANALYSIS_SCOPE_H_
#define LINTEL_ANALYSIS_SCOPE_H_

#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// The part of a scene that a question or an export is about: some of its
// levels, less some kinds of node.
class Scope {
 public:
  // Fails if `scope` names a level or a kind that does not exist. A kind may be
  // plural, such as "walls". The model's snapshot must outlive the result.
  static absl::StatusOr<Scope> Of(const v1::Scope& scope, const Model& model);

  // True if the node is within the scope. Omitting a kind omits the descendants
  // of its nodes too, except furnishings and whatever is beneath those.
  bool Includes(Handle node) const;
  bool omits_rooms() const { return omitted_.contains("room"); }

 private:
  explicit Scope(const World& world) : world_(world) {}

  absl::Status Omit(std::string_view kind);

  const World& world_;
  // The names of kinds, which the world's schema owns.
  absl::flat_hash_set<std::string_view> omitted_;
  // Empty if the scope has every level.
  absl::flat_hash_set<Handle> levels_;
};

// Returns the model without what lies outside `scope`. The nodes that place
// what is within it stay, as carriers that draw nothing. It fails as Scope::Of
// does.
absl::StatusOr<Model> Restrict(const v1::Scope& scope, Model model);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_SCOPE_H_
