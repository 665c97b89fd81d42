#ifndef LINTEL_KERNEL_SCENE_TRANSACTION_H_
#define LINTEL_KERNEL_SCENE_TRANSACTION_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/validate.h"
#include "lintel/v1/edit.pb.h"

namespace lintel {

using Batch = google::protobuf::RepeatedPtrField<v1::Edit>;

// Validates batches against an overlay on a scene, which it never changes, and
// turns them into effects. So a batch can be acknowledged, or stored, before
// anything is applied, and abandoning one leaves nothing to roll back.
class Transaction {
 public:
  // `scene` must not change while the transaction is in use.
  explicit Transaction(const Scene& scene);

  // Stages the whole batch on top of those before it; or stages none of it, and
  // says why.
  std::optional<v1::EditError> Stage(const Batch& batch);

  // Of all staged batches, in order.
  const std::vector<Effect>& effects() const { return effects_; }

 private:
  using Refusal = std::optional<v1::EditError>;

  Refusal Stage(const v1::Edit& edit);
  Refusal Create(const v1::Node& node);
  Refusal Update(const v1::Edit::Update& update);
  Refusal Move(const v1::Edit::Move& move);
  Refusal Delete(const std::string& id);
  Refusal Configure(const v1::Edit::Configure& configure);

  // Whether the parent that `node` names exists, and may hold it.
  Refusal CheckPlace(const v1::Node& node) const;
  bool IsWithin(std::string_view id, std::string_view ancestor) const;

  // Null if there is no such node, as things are staged.
  const v1::Node* Find(std::string_view id) const;
  void Put(const std::string& id, NodePtr node);

  const Scene& scene_;
  // Null for a deleted node.
  absl::flat_hash_map<std::string, NodePtr> overlay_;
  // Nodes that were staged under each parent, and may still be there.
  absl::flat_hash_map<std::string, std::vector<std::string>> arrivals_;
  // What the batch in hand has replaced in the overlay.
  std::vector<std::pair<std::string, NodePtr>> undo_;
  ResourcesPtr resources_;
  std::vector<Effect> effects_;
  size_t created_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_TRANSACTION_H_
