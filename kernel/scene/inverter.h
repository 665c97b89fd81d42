#ifndef LINTEL_KERNEL_SCENE_INVERTER_H_
#define LINTEL_KERNEL_SCENE_INVERTER_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/transaction.h"

namespace lintel {

// Works out the edits that undo effects which have not been applied yet.
class Inverter {
 public:
  // `scene` must not change while the inverter is in use.
  explicit Inverter(const Scene& scene)
      : scene_(scene),
        resources_(scene.resources()),
        parameters_(scene.parameters()) {}

  // Returns the batch that undoes `effects`, sibling order included. The
  // effects are taken to come after those of all earlier calls. The batch sets
  // only the fields that they changed, so it preserves what others change
  // meanwhile, and it is refused if it would remove children or list entries
  // added later.
  Batch Invert(absl::Span<const Effect> effects);

 private:
  // A parent's id and a child's. The children of a parent form a ring, in which
  // the empty id stands between the last and the first.
  using Place = std::pair<std::string, std::string>;
  struct Neighbours {
    std::string previous;
    std::string next;
  };

  // Each overload returns the edits that undo one effect, in the order in which
  // they are to be applied.
  std::vector<v1::Edit> Invert(const InsertNode& effect);
  std::vector<v1::Edit> Invert(const ReplaceNode& effect);
  std::vector<v1::Edit> Invert(const MoveNode& effect);
  std::vector<v1::Edit> Invert(const EraseSubtree& effect);
  std::vector<v1::Edit> Invert(const ReplaceResources& effect);
  std::vector<v1::Edit> Invert(const ReplaceParameters& effect);

  const v1::Node& Find(const std::string& id) const;
  Neighbours NeighboursOf(const Place& place) const;
  // Returns the neighbours at `place` for changing, copied into the overlay.
  Neighbours& Change(const Place& place);
  void Link(const v1::Node& node, const std::string& before);
  // Takes the node out of its ring, and returns the move that puts it back.
  v1::Edit Unlink(const v1::Node& node);

  const Scene& scene_;
  // The nodes, sibling rings and resources as the effects so far have left
  // them. What the maps lack is read from `scene_`.
  absl::flat_hash_map<std::string, NodePtr> nodes_;
  absl::flat_hash_map<Place, Neighbours> rings_;
  ResourcesPtr resources_;
  ParametersPtr parameters_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_INVERTER_H_
