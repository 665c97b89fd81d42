#include "formats/pascal/pascal.h"

#include <oneapi/tbb/parallel_for.h>

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/json/text.h"
#include "formats/pascal/fixtures.h"
#include "formats/pascal/graph.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/migrate.h"
#include "formats/pascal/palette.h"
#include "formats/units.h"
#include "kernel/scene/load.h"
#include "wire/status_macros.h"

namespace lintel {
namespace pascal {
namespace {

// The result of reading one node of the file, independently of the others.
struct Reading {
  std::unique_ptr<v1::Node> node;
  Problems problems;
  // The keys that neither Lintel nor the editor, as Lintel knows it, has.
  std::vector<std::string_view> unknown;
  double level_number = 0;
  bool automatic_ceiling = false;
  // The segment that is generated for an old file's roof, which has none.
  std::unique_ptr<v1::Node> segment;
  std::unique_ptr<DormerWindow> dormer_window;
};

class Importer {
 public:
  Importer(const Graph& graph, double unit, Diagnostics& warnings)
      : unit_(unit),
        warnings_(warnings),
        palette_(*scene_.mutable_resources()) {
    ids_.reserve(graph.nodes.size());
    for (const GraphNode& node : graph.nodes) ids_.insert(node.id);
    if (graph.holder) ReadResources(*graph.holder);
    std::vector<Reading> readings(graph.nodes.size());
    tbb::parallel_for(
        tbb::blocked_range<size_t>(0, readings.size(), kNodesAtOnce),
        [&](const auto& range) {
          for (size_t i = range.begin(); i < range.end(); ++i) {
            Read(graph.nodes[i], readings[i]);
          }
        });
    for (size_t i = 0; i < readings.size(); ++i) {
      Add(graph.nodes[i], std::move(readings[i]));
    }
  }

  v1::Scene Finish(const Engine& engine) && {
    // Migrations compare heights in metres.
    ScaleLengths(unit_, scene_);
    RenumberLevels(legacy_.levels);
    MigrateHeights(engine, legacy_, scene_);
    MigrateMounts(scene_);
    SeatFixtures(engine.schema, dormer_windows_, unit_, scene_);
    for (auto& [type, ids] : foreign_) {
      std::string message = absl::StrCat(
          ids.front(),
          ids.size() > 1 ? absl::StrCat(" and ", ids.size() - 1, " more") : "",
          ": the kind \"", type, "\" is kept and placed, but has no geometry");
      warnings_.push_back(
          {"kind-not-built", std::move(ids), std::move(message)});
    }
    ReportUnknownFields();
    return std::move(scene_);
  }

 private:
  static constexpr size_t kNodesAtOnce = 128;

  void ReportUnknownFields() {
    constexpr size_t kMostNamed = 12;
    if (unknown_.empty()) return;
    std::vector<std::string> names;
    std::set<std::string> ids;
    for (const auto& [name, id] : unknown_) {
      if (names.size() == kMostNamed) break;
      names.emplace_back(Truncated(name, 80));
      ids.insert(id);
    }
    const size_t more = unknown_.size() - names.size();
    warnings_.push_back(
        {"field-unknown",
         {ids.begin(), ids.end()},
         absl::StrCat("these fields are kept, but Lintel does not know them, "
                      "so the editor "
                      "may draw the scene otherwise: ",
                      absl::StrJoin(names, ", "),
                      more > 0 ? absl::StrCat(" and ", more, " more") : "")});
  }

  void ReadResources(simdjson::dom::object holder) {
    Problems problems;
    Fields fields(holder, problems, unit_);
    fields.Skip("nodes");
    fields.Skip("rootNodeIds");
    palette_.ReadMaterials(fields);
    if (std::string rest = fields.Rest(); !rest.empty()) {
      scene_.mutable_resources()->mutable_imported()->set_pascal(
          std::move(rest));
    }
    for (const Problem& problem : problems) {
      warnings_.push_back(
          {"field-ignored", {}, problem.description + "; it is ignored"});
    }
  }

  // Thread-safe.
  void Read(const GraphNode& source, Reading& reading) {
    reading.node = std::make_unique<v1::Node>();
    v1::Node& node = *reading.node;
    node.set_id(source.id);
    if (!source.parent.empty()) node.set_parent(source.parent);
    Fields fields(source.json, reading.problems, unit_);
    const Kind& kind = ReadKind(source.type, fields, node);
    ReadLegacy(fields, reading);
    fields.SetLenient(true);
    if (node.has_dormer()) {
      reading.dormer_window =
          std::make_unique<DormerWindow>(ReadDormerWindow(fields, node));
    }
    ReadCommon(kind, fields, node);
    palette_.Paint(source.type, fields, node);
    reading.unknown = fields.Unseen();
    std::erase_if(reading.unknown,
                  [&](std::string_view key) { return kind.Knows(key); });
    if (std::string rest = fields.Rest(); !rest.empty()) {
      node.mutable_imported()->set_pascal(std::move(rest));
    }
  }

  static void ReadCommon(const Kind& kind, Fields& fields, v1::Node& node) {
    for (const char* key : {"object", "id", "type", "parentId", "children"}) {
      fields.Skip(key);
    }
    // An empty list is kept as an imported field, which tells the writer to
    // give this node "children" although its kind does not require that.
    if (!kind.Has(kListsChildren)) {
      const std::optional<Json> children = fields.Peek("children");
      if (children && children->is_array() &&
          children->get_array().size() == 0) {
        fields.Keep("children");
      }
    }
    const std::optional<Json> metadata = fields.Peek("metadata");
    if (!metadata ||
        (metadata->is_object() && metadata->get_object().size() == 0)) {
      fields.Skip("metadata");
    }
    if (const auto name = fields.Text("name")) node.set_name(*name);
    if (!kind.Has(kAlwaysDrawn) && fields.Flag("visible") == false) {
      node.set_hidden(true);
    }
    const std::optional<Json> visible = fields.Peek("visible");
    if (visible && visible->is_bool() && visible->get_bool().value()) {
      fields.Skip("visible");
    }
  }

  static void ReadLegacy(Fields& fields, Reading& reading) {
    const v1::Node& node = *reading.node;
    if (node.has_level()) {
      fields.SetLenient(true);
      reading.level_number = fields.Number("level").value_or(0);
    } else if (node.has_ceiling()) {
      reading.automatic_ceiling = fields.Flag("autoFromWalls") == true;
      fields.Keep("autoFromWalls");
    } else if (node.has_roof() && !fields.Has("children")) {
      reading.segment =
          std::make_unique<v1::Node>(ReadLegacyRoofSegment(fields, node.id()));
    }
  }

  void Add(const GraphNode& source, Reading reading) {
    v1::Node& node = *reading.node;
    scene_.mutable_nodes()->AddAllocated(reading.node.release());
    if (node.has_level()) {
      legacy_.levels.push_back({&node, reading.level_number, source.position});
    }
    legacy_.has_terrain |= node.site().has_terrain();
    if (reading.automatic_ceiling) legacy_.automatic_ceilings.insert(node.id());
    if (reading.segment != nullptr) {
      while (ids_.contains(reading.segment->id())) {
        *reading.segment->mutable_id() += '_';
      }
      ids_.insert(reading.segment->id());
      scene_.mutable_nodes()->AddAllocated(reading.segment.release());
    }
    if (reading.dormer_window != nullptr) {
      dormer_windows_[node.id()] = std::move(*reading.dormer_window);
    }
    for (const std::string_view key : reading.unknown) {
      unknown_.try_emplace(absl::StrCat(source.type, ".", key), node.id());
    }
    Report(source, reading.problems, node);
  }

  void Report(const GraphNode& source, const Problems& problems,
              v1::Node& node) {
    for (const Problem& problem : problems) {
      if (problem.fatal) {
        DisableForFault(node, "invalid-node", problem.description, warnings_);
      } else {
        warnings_.push_back({"field-ignored",
                             {node.id()},
                             absl::StrCat(node.id(), ": ", problem.description,
                                          "; it is ignored")});
      }
    }
    if (!source.orphan_reason.empty()) {
      DisableForFault(node, "orphan", std::string(source.orphan_reason),
                      warnings_);
    }
    if (source.type == "drawing-sheet") {
      DisableForFault(node, "invalid-node",
                      "the editor no longer has drawing sheets", warnings_);
    }
    // A scan and a spawn point have no shape in the editor's own exports
    // either.
    if (node.has_foreign() && !node.disabled() && source.type != "scan" &&
        source.type != "spawn") {
      foreign_[source.type].push_back(node.id());
    }
  }

  const double unit_;
  Diagnostics& warnings_;
  v1::Scene scene_;
  Palette palette_;
  Legacy legacy_;
  DormerWindows dormer_windows_;
  absl::flat_hash_set<std::string_view> ids_;
  // The ids of the nodes of each type that Lintel does not build.
  std::map<std::string_view, std::vector<std::string>> foreign_;
  // The first node with each unknown field, by its name, such as "wall.tilt".
  std::map<std::string, std::string> unknown_;
};

}  // namespace
}  // namespace pascal

absl::StatusOr<v1::Scene> ReadPascal(const Engine& engine,
                                     simdjson::dom::element document,
                                     simdjson::dom::parser& parser, double unit,
                                     Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const pascal::Graph graph,
                   pascal::ReadGraph(document, parser, warnings));
  return pascal::Importer(graph, unit, warnings).Finish(engine);
}

}  // namespace lintel
