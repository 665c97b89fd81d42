#ifndef LINTEL_FORMATS_PASCAL_FIXTURES_H_
#define LINTEL_FORMATS_PASCAL_FIXTURES_H_

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/pascal/dormer_windows.h"
#include "systems/fixture/site.h"

// The Pascal Editor stores a dormer by its centre and at a fixed height, and
// measures a chimney from the underside of the ridge. Lintel measures both from
// the roof's outer surface. This file converts each way.

namespace lintel::pascal {

// The windows of a file's dormers, by the dormer's id.
using DormerWindows = std::map<std::string, DormerWindow>;

// Maps the slopes of the roof segments that are asked for, once each.
class Hosts {
 public:
  explicit Hosts(const Schema& schema) : schema_(schema) {}

  // Returns the shape and slopes that the editor draws for a segment. Both are
  // null for a node that is null, no segment, or not valid.
  const FixtureHost& Of(const v1::Node* segment);

 private:
  const Schema& schema_;
  std::map<const v1::Node*, FixtureHost> known_;
};

// Converts a chimney, a vent, a cupola or a solar panel that has been read and
// scaled to metres. Any other node is left alone.
void SeatFixture(Hosts& hosts, const v1::Node* parent, v1::Node& node);

// Converts a dormer likewise, and returns its windows. Their ids may be taken.
std::vector<v1::Node> SeatDormer(const FixtureHost& host,
                                 const DormerWindow& window, v1::Node& node);

// Converts the dormers, chimneys and accessories of a scene that has been read
// and scaled to metres, and adds the dormers' windows to it. `unit` is the
// file's.
void SeatFixtures(const Schema& schema, const DormerWindows& windows,
                  double unit, v1::Scene& scene);

// Writes the fields of dormers, chimneys and accessories that depend on their
// roofs.
class FixtureWriter {
 public:
  // The arguments must outlive the writer.
  FixtureWriter(const Schema& schema, const v1::Scene& scene);

  // True for a door or window of a dormer, which is not written as a node.
  bool IsInDormer(const v1::Node& node) const {
    return (node.has_window() || node.has_door()) &&
           windows_.contains(node.parent());
  }

  // Completes the `json` of any node. `parent` may be null.
  void Write(const v1::Node& node, const v1::Node* parent, Object& json);

 private:
  Hosts hosts_;
  // The windows of every dormer, by the dormer's id.
  absl::flat_hash_map<std::string_view, std::vector<const v1::Node*>> windows_;
};

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_FIXTURES_H_
