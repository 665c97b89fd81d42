#ifndef LINTEL_KERNEL_SCENE_USAGE_H_
#define LINTEL_KERNEL_SCENE_USAGE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/limit.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/validate.h"

namespace lintel {

inline constexpr Limit kMaxDepth = {"depth", 256, "levels of hierarchy"};
inline constexpr Limit kMaxSceneBytes = {"scene-bytes", 256 << 20,
                                         "bytes in a scene"};
// An edit copies the whole node that it changes, however small the edit is.
inline constexpr Limit kMaxRewrittenBytes = {
    "rewritten-bytes", 256 << 20, "bytes in the nodes that a batch writes"};
inline constexpr Limit kMaxPolygonPoints = {"polygon-points", 50'000,
                                            "points in the polygons of a node"};
inline constexpr Limit kMaxCoordinate = {"coordinate", 1e8,
                                         "metres in a coordinate or length"};

// Those above, and those of the schema's kinds.
std::vector<Limit> SceneLimits(const Schema& schema);

// How much of each limit a scene uses.
//
// Only growth is refused, so a scene that is beyond a limit which has since
// been lowered can still be edited.
class SceneUsage {
 public:
  // What staged edits add to the usage.
  struct Change {
    double nodes = 0;
    double bytes = 0;
    // By a hash of the limit and the pool.
    absl::flat_hash_map<size_t, double> pools;
  };

  // `limits` must outlive the usage.
  SceneUsage(const Scene& scene, const Limits& limits);

  // The first way in which the scene was beyond a limit when it was counted,
  // as a sentence. Empty if there was none.
  const std::string& first_excess() const { return first_excess_; }
  double bytes() const { return total_->bytes; }

  // Each records a replacement in `change`, and says if that goes past a limit.
  // A node that is created has no `before`, and one that is deleted no `after`.
  std::optional<Fault> Count(const v1::Node* before, const v1::Node* after,
                             Change& change) const;
  std::optional<Fault> Count(const v1::Resources& before,
                             const v1::Resources& after, Change& change) const;

  // The nodes at the top of the scene have depth 1.
  std::optional<Fault> CheckDepth(int depth) const;

  std::optional<Fault> CheckRewritten(double bytes) const;

  void Add(const Change& change);

 private:
  std::optional<Fault> CountGauge(const Gauge& gauge, const v1::Node* before,
                                  const v1::Node* after, Change& change) const;
  std::optional<Fault> CountBytes(double added, Change& change) const;
  std::optional<Fault> Check(const Limit& limit, double amount,
                             std::string_view field) const;

  const Schema& schema_;
  const Limits& limits_;
  CopyOnWrite<Change> total_;
  std::string first_excess_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_USAGE_H_
