#ifndef LINTEL_KERNEL_SCENE_TRANSACTION_H_
#define LINTEL_KERNEL_SCENE_TRANSACTION_H_

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/usage.h"
#include "kernel/scene/validate.h"
#include "lintel/v1/edit.pb.h"

namespace lintel {

using Batch = google::protobuf::RepeatedPtrField<v1::Edit>;

// Validates batches against an overlay on a scene, which it never changes, and
// turns them into effects. So a batch can be acknowledged, or stored, before
// anything is applied, and abandoning one leaves nothing to roll back.
class Transaction {
 public:
  using Refusal = std::optional<v1::EditError>;
  // Has the last word on a valid batch, given its effects.
  using Review = absl::FunctionRef<Refusal(absl::Span<const Effect>)>;

  // The scene as it is staged, for an expander. What it finds holds until the
  // batch ends.
  class Draft {
   public:
    explicit Draft(Transaction& transaction) : transaction_(transaction) {}

    // Null if there is no such node.
    const v1::Node* Find(std::string_view id) const {
      return transaction_.Find(id);
    }
    // In order of id.
    std::vector<const v1::Node*> ChildrenOf(const std::string& id) const;
    const v1::Resources& resources() const;
    // Such as "wall_12". No node has it, with or without any of `suffixes`.
    std::string FreeId(
        std::string_view stem,
        std::initializer_list<std::string_view> suffixes = {}) const;

    Refusal Stage(const v1::Edit& edit) { return transaction_.Stage(edit); }
    // Also lists it as created.
    Refusal Create(const v1::Node& node);

    static Refusal NoSuchNode(const std::string& id, std::string field);

   private:
    Transaction& transaction_;
  };

  // Stages ordinary edits in place of one that the kernel does not know.
  using Expander = Refusal (*)(const v1::Edit&, Draft&);

  // `scene` must not change while the transaction is in use, nor its `usage`.
  // Without one, no limit applies.
  explicit Transaction(const Scene& scene, const SceneUsage* usage = nullptr,
                       Expander expander = nullptr);

  // Stages the whole batch on top of those before it; or stages none of it, and
  // says why.
  Refusal Stage(const Batch& batch);
  Refusal Stage(const Batch& batch, Review review);

  // These two are of the batch that was staged last.
  const Diagnostics& warnings() const { return warnings_; }
  // The ids that the expander made.
  const std::vector<std::string>& created() const { return created_ids_; }

  // These three are of all staged batches.
  const std::vector<Effect>& effects() const { return effects_; }
  const SceneUsage::Change& growth() const { return growth_; }
  size_t rewritten_bytes() const { return rewritten_; }

 private:
  Refusal Stage(const v1::Edit& edit);
  Refusal Create(const v1::Node& node);
  Refusal Update(const v1::Edit::Update& update);
  Refusal Attach(const v1::Node& components);
  Refusal Move(const v1::Edit::Move& move);
  Refusal Delete(const v1::Edit::Delete& request);
  Refusal Configure(const v1::Edit::Configure& configure);

  // Only an enabled node must be valid, and under a parent that may hold it: an
  // import disables those that are not, and undo must be able to restore them.
  Refusal CheckContent(const v1::Node& node, const v1::Node* old) const;
  Refusal CheckPlace(const v1::Node& node) const;
  // Whether the node's subtree fits under the parent that it now names.
  Refusal CheckDepth(const v1::Node& node, const v1::Node* old) const;
  int DepthOf(const v1::Node& node) const;
  bool IsWithin(std::string_view id, std::string_view ancestor) const;

  // These two give null if there is no such node, as things are staged.
  const NodePtr& Staged(std::string_view id) const;
  const v1::Node* Find(std::string_view id) const { return Staged(id).get(); }
  // Each once, in no order.
  std::vector<std::string> ChildrenOf(const std::string& id) const;
  // It is put even if it is refused for a limit.
  Refusal Put(const std::string& id, NodePtr node);
  Refusal PutResources();
  void TakeBack(size_t effect_count, ResourcesPtr resources);

  const Scene& scene_;
  const SceneUsage* const usage_;
  const Expander expander_;
  SceneUsage::Change growth_;
  // Null for a deleted node.
  absl::flat_hash_map<std::string, NodePtr> overlay_;
  // Nodes that were staged under each parent, and may still be there.
  absl::flat_hash_map<std::string, absl::flat_hash_set<std::string>> arrivals_;
  // Of some parents, until the hierarchy above them may have changed.
  mutable absl::flat_hash_map<std::string, int> depths_;
  // What the batch in hand has replaced in the overlay.
  std::vector<std::pair<std::string, NodePtr>> undo_;
  ResourcesPtr resources_;
  // All of a batch's changes to them make one effect. Null until the first.
  std::shared_ptr<v1::Resources> draft_resources_;
  std::vector<Effect> effects_;
  Diagnostics warnings_;
  std::vector<std::string> created_ids_;
  size_t created_ = 0;
  size_t rewritten_ = 0;
  // By the batch in hand.
  size_t batch_rewritten_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_TRANSACTION_H_
