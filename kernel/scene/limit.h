#ifndef LINTEL_KERNEL_SCENE_LIMIT_H_
#define LINTEL_KERNEL_SCENE_LIMIT_H_

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <string_view>

#include "lintel/v1/scene.pb.h"

namespace lintel {

// A bound on what clients may ask of a server, which its operator can adjust.
struct Limit {
  // The limit's name, such as "polygon-points".
  std::string_view name;
  // The value that applies unless the operator sets another.
  double standard;
  // What the limit counts, such as "points in the outlines of one node".
  std::string_view counts;
};

// The limit on the number of nodes, authored and derived together.
inline constexpr Limit kMaxNodes = {"nodes", 1e6, "nodes in a scene"};

// The limits on building a scene. Its geometry is its meshes and its derived
// nodes, each of which counts as what it takes in a server.
inline constexpr Limit kMaxGeometryBytes = {"geometry-bytes", 1 << 30,
                                            "bytes of geometry in a scene"};
inline constexpr int kBytesInADerivedNode = 3 << 10;
inline constexpr Limit kMaxNodeSeconds = {
    "node-seconds", 20, "seconds of processor time for a node"};

// Holds the value of each limit, which is its standard one unless it was set.
class Limits {
 public:
  Limits() = default;
  Limits(const Limit& limit, double value) { Set(limit, value); }

  void Set(const Limit& limit, double value) {
    values_[std::string(limit.name)] = value;
  }
  // Makes the limit at most `value`, unless it was set.
  void LowerStandard(const Limit& limit, double value) {
    values_.try_emplace(std::string(limit.name),
                        std::min(limit.standard, std::floor(value)));
  }
  double operator[](const Limit& limit) const {
    const auto set = values_.find(limit.name);
    return set == values_.end() ? limit.standard : set->second;
  }

  // Returns a phrase such as "the limit max-depth: 256 levels of hierarchy".
  std::string Describe(const Limit& limit) const;

 private:
  std::map<std::string, double, std::less<>> values_;
};

// How much of a limit one node uses.
struct Usage {
  double amount = 0;
  // The path of the field that an error names if the limit is exceeded.
  std::string field;
  // The amounts of all nodes that name the same pool are added up and checked
  // together. If this is empty, the node is checked alone.
  std::string pool;
};

// A limit, and the function that measures a node against it.
struct Gauge {
  Limit limit;
  // Returns the node's usage. It must be quick, and must cope with a node that
  // is not valid.
  Usage (*measure)(const v1::Node&);
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_LIMIT_H_
