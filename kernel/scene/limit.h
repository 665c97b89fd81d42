#ifndef LINTEL_KERNEL_SCENE_LIMIT_H_
#define LINTEL_KERNEL_SCENE_LIMIT_H_

#include <map>
#include <string>
#include <string_view>

#include "lintel/v1/scene.pb.h"

namespace lintel {

// A bound on what clients may ask of a server, which its operator can adjust.
struct Limit {
  // Such as "polygon-points".
  std::string_view name;
  double standard;
  // Such as "points in the outlines of one node".
  std::string_view counts;
};

// Derived nodes count too.
inline constexpr Limit kMaxNodes = {"nodes", 1e6, "nodes in a scene"};

// The values of limits: the standard ones, unless set.
class Limits {
 public:
  void Set(const Limit& limit, double value) {
    values_[std::string(limit.name)] = value;
  }
  double operator[](const Limit& limit) const {
    const auto set = values_.find(limit.name);
    return set == values_.end() ? limit.standard : set->second;
  }

  // A phrase that names the limit and its value.
  std::string Describe(const Limit& limit) const;

 private:
  std::map<std::string, double, std::less<>> values_;
};

// How much of a limit one node uses.
struct Usage {
  double amount = 0;
  // The field to blame.
  std::string field;
  // Nodes that name the same pool add up. Empty: the node counts alone.
  std::string pool;
};

struct Gauge {
  Limit limit;
  // Must be quick, and must cope with a node that is not valid.
  Usage (*measure)(const v1::Node&);
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_LIMIT_H_
