#include "formats/pascal/write.h"

#include <boost/json/parse.hpp>

#include "formats/json/parse.h"
#include "formats/json/writer.h"
#include "formats/pascal/fixtures.h"
#include "formats/pascal/kinds.h"
#include "formats/pascal/losses.h"
#include "formats/pascal/pascal.h"
#include "formats/pascal/write_materials.h"
#include "wire/status_macros.h"

namespace lintel {

namespace pascal {
namespace {

using boost::json::array;
using boost::json::value;

// Parses the imported fields. A client can store any text there, so anything
// but a JSON object gives an empty one.
Object RestOf(const v1::Imported& imported) {
  boost::json::parse_options options;
  options.max_depth = 1000;
  options.numbers = boost::json::number_precision::precise;
  boost::system::error_code ignored;
  value rest = boost::json::parse(imported.pascal(), ignored, {}, options);
  return rest.is_object() ? std::move(rest.get_object()) : Object();
}

// This is used in place of Boost's serialiser, which would write 0.5 as 5E-1.
void Serialise(const value& json, JsonWriter& out) {
  switch (json.kind()) {
    case boost::json::kind::object:
      out.Open('{');
      for (const auto& [key, member] : json.get_object()) {
        Serialise(member, out.Key(key));
      }
      out.Close('}');
      break;
    case boost::json::kind::array:
      out.Open('[');
      for (const value& entry : json.get_array()) Serialise(entry, out);
      out.Close(']');
      break;
    case boost::json::kind::string:
      out.Value(std::string_view(json.get_string()));
      break;
    case boost::json::kind::int64:
      out.Value(json.get_int64());
      break;
    case boost::json::kind::uint64:
      out.Value(json.get_uint64());
      break;
    case boost::json::kind::bool_:
      out.Raw(json.get_bool() ? "true" : "false");
      break;
    default:
      json.is_double() && std::isfinite(json.get_double())
          ? out.Value(json.get_double())
          : out.Raw("null");
  }
}

Object CommonFieldsOf(const Kind& kind, const v1::Node& node) {
  const std::string& parent =
      node.parent().empty() ? node.imported().parent() : node.parent();
  Object json = {
      {"object", "node"},
      {"id", node.id()},
      {"type", node.has_foreign() ? node.foreign().type() : kind.type},
      {"parentId", parent.empty() ? value() : value(parent)}};
  if (node.has_name()) json["name"] = node.name();
  if (node.hidden()) json["visible"] = false;
  for (auto& [key, member] : RestOf(node.imported())) json.emplace(key, member);
  json.emplace("visible", true);
  json.emplace("metadata", Object());
  return json;
}

// Writes a scene that has been through Adapt, so every node's kind is in the
// table. A node that is disabled, or that the editor would refuse there, is
// left out of its parent's "children", which stops the editor from drawing it.
std::string FileOf(const Schema& schema, const v1::Scene& scene) {
  absl::flat_hash_map<std::string_view, const v1::Node*> by_id;
  absl::flat_hash_map<std::string_view, array> children;
  FixtureWriter fixtures(schema, scene);
  for (const v1::Node& node : scene.nodes()) {
    by_id[node.id()] = &node;
  }
  for (const v1::Node& node : scene.nodes()) {
    if (fixtures.IsInDormer(node)) continue;
    array& siblings = children[node.parent()];
    const v1::Node* const parent = by_id[node.parent()];
    if (!node.disabled() &&
        (parent == nullptr ||
         FindKind(parent->kind_case())->MayHold(*FindKind(node.kind_case())))) {
      siblings.emplace_back(node.id());
    }
  }
  JsonWriter out;
  out.Open('{').Key("nodes").Open('{');
  for (const v1::Node& node : scene.nodes()) {
    if (fixtures.IsInDormer(node)) continue;
    const Kind& kind = *FindKind(node.kind_case());
    Object json = CommonFieldsOf(kind, node);
    if (kind.Has(kListsChildren) || json.contains("children") ||
        children.contains(node.id())) {
      json["children"] = children[node.id()];
    }
    WriteKind(kind, node, by_id[node.parent()], json);
    fixtures.Write(node, by_id[node.parent()], json);
    WriteSlots(node, scene.resources(), json);
    Serialise(value(std::move(json)), out.Key(node.id()));
  }
  out.Close('}');
  Object graph = RestOf(scene.resources().imported());
  graph.erase("nodes");
  graph["rootNodeIds"] = children[""];
  WriteMaterials(scene.resources(), graph);
  for (const auto& [key, member] : graph) Serialise(member, out.Key(key));
  return out.Close('}').text() + "\n";
}

}  // namespace
}  // namespace pascal

absl::StatusOr<PascalCopy> WritePascal(const Engine& engine, v1::Scene scene,
                                       Diagnostics& warnings) {
  PascalCopy copy = {pascal::Adapt(engine.schema, std::move(scene), warnings)};
  copy.text = pascal::FileOf(engine.schema, copy.adapted.scene);
  simdjson::dom::parser parser;
  ASSIGN_OR_RETURN(const simdjson::dom::element document,
                   ParseJson(copy.text, parser));
  Diagnostics of_reading;
  ASSIGN_OR_RETURN(v1::Scene reread, ReadPascal(engine, document, parser,
                                                /*unit=*/1, of_reading));
  copy.reread = std::move(reread);
  pascal::ReportLosses(copy.adapted.scene, copy.reread, warnings);
  return copy;
}

}  // namespace lintel
