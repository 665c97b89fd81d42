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
  // The reason why a batch or an edit was refused, or nothing if it was
  // accepted.
  using Refusal = std::optional<v1::EditError>;
  // A final check of a valid batch, which is given its effects and may refuse
  // it.
  using Review = absl::FunctionRef<Refusal(absl::Span<const Effect>)>;

  // An Expander's view of the scene with all staged edits. The pointers that it
  // returns are valid until the batch ends.
  class Draft {
   public:
    explicit Draft(Transaction& transaction) : transaction_(transaction) {}

    // Returns the authored node with this id, or null if there is none.
    const v1::Node* Find(std::string_view id) const {
      return transaction_.Find(id);
    }
    // Returns the node's authored children, in order of id.
    std::vector<const v1::Node*> ChildrenOf(const std::string& id) const;
    const v1::Resources& resources() const;
    // Returns an id such as "wall_12" that no node has, with or without any of
    // `suffixes`.
    std::string FreeId(
        std::string_view stem,
        std::initializer_list<std::string_view> suffixes = {}) const;

    Refusal Stage(const v1::Edit& edit) { return transaction_.Stage(edit); }
    // Stages the creation of `node`, and lists its id in `created()`.
    Refusal Create(const v1::Node& node);

    // Returns the refusal of an edit whose `field` names the unknown node `id`.
    static Refusal NoSuchNode(const std::string& id, std::string field);

   private:
    Transaction& transaction_;
  };

  // Stages ordinary edits in place of one that the kernel does not know.
  using Expander = Refusal (*)(const v1::Edit&, Draft&);

  // `scene` and `usage` must not change while the transaction is in use. If
  // `usage` is null, no limit applies.
  explicit Transaction(const Scene& scene, const SceneUsage* usage = nullptr,
                       Expander expander = nullptr);

  // Stages the whole batch on top of those before it; or stages none of it, and
  // says why.
  Refusal Stage(const Batch& batch);
  Refusal Stage(const Batch& batch, Review review);

  // Returns the warnings of the last batch given to Stage, even if it was
  // refused.
  const Diagnostics& warnings() const { return warnings_; }
  // Returns the ids that the expander created in the last batch given to Stage.
  // They name no nodes if that batch was refused.
  const std::vector<std::string>& created() const { return created_ids_; }

  // The three accessors below cover all staged batches together. The last two
  // count nothing if `usage` is null.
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

  // The functions down to Bind are in transaction_parameters.cc.
  Refusal SetParameters(const v1::Edit::SetParameters& request);
  Refusal ConfigureParameters(const v1::Edit::Configure& configure);
  // Stages `parameters` in place of all present ones, and then each node whose
  // bound fields change with them.
  Refusal PutParameters(v1::Parameters parameters);
  // Returns, in order, the ids of the nodes that may use one of the parameters.
  std::vector<std::string> NodesBoundTo(
      absl::Span<const std::string> names) const;
  Refusal FollowParameters(const std::string& id);
  // Gives the node's bound fields their values, and checks its content. `old`
  // is null for a new node.
  Refusal Bind(v1::Node& node, const v1::Node* old);

  // Only an enabled node must be valid, and under a parent that may hold it: an
  // import disables those that are not, and undo must be able to restore them.
  Refusal CheckContent(const v1::Node& node, const v1::Node* old) const;
  Refusal CheckPlace(const v1::Node& node) const;
  // Refuses the node if its subtree would be too deep under the parent that it
  // now names.
  Refusal CheckDepth(const v1::Node& node, const v1::Node* old) const;
  int DepthOf(const v1::Node& node) const;
  bool IsWithin(std::string_view id, std::string_view ancestor) const;

  // Staged and Find return the node as the staged edits leave it, or null if
  // there is none.
  const NodePtr& Staged(std::string_view id) const;
  const v1::Node* Find(std::string_view id) const { return Staged(id).get(); }
  // Returns the id of each child once, in no set order.
  std::vector<std::string> ChildrenOf(const std::string& id) const;
  // Writes a node to the overlay, or null to delete it. The write is made even
  // if a limit refuses it.
  Refusal Put(const std::string& id, NodePtr node);
  Refusal PutResources();
  // Undoes the staging of the current batch.
  void TakeBack(size_t effect_count, ResourcesPtr resources);

  const Scene& scene_;
  const SceneUsage* const usage_;
  const Expander expander_;
  SceneUsage::Change growth_;
  // The nodes that staged edits have written, by id. A deleted node is null.
  absl::flat_hash_map<std::string, NodePtr> overlay_;
  // Nodes that were staged under each parent, and may still be there.
  absl::flat_hash_map<std::string, absl::flat_hash_set<std::string>>
      staged_children_;
  // A cache of some parents' depths, cleared when the hierarchy may have
  // changed.
  mutable absl::flat_hash_map<std::string, int> depths_;
  // The overlay entries that the current batch has replaced.
  std::vector<std::pair<std::string, NodePtr>> undo_;
  ResourcesPtr resources_;
  // The resources as the current batch has changed them, or null if it has not.
  // All those changes make one effect.
  std::shared_ptr<v1::Resources> draft_resources_;
  ParametersPtr parameters_;
  // Nodes that were staged with a binding which uses each name, and may still
  // have it.
  absl::flat_hash_map<std::string, absl::flat_hash_set<std::string>>
      staged_bound_;
  std::vector<Effect> effects_;
  Diagnostics warnings_;
  std::vector<std::string> created_ids_;
  size_t created_ = 0;
  size_t rewritten_ = 0;
  // The bytes that the current batch has rewritten.
  size_t batch_rewritten_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_TRANSACTION_H_
