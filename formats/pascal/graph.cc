#include "formats/pascal/graph.h"

#include <functional>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "formats/json/parse.h"
#include "formats/pascal/fields.h"
#include "wire/status_macros.h"

namespace lintel::pascal {
namespace {

using ParsedObject = simdjson::dom::object;

constexpr size_t kNone = SIZE_MAX;

bool IsNodeMap(ParsedObject object) {
  for (const auto [key, value] : object) {
    if (TextOf(value["id"]) == key && value["type"].is_string()) return true;
  }
  return false;
}

// True if "nodes" is an empty map, or has an entry with a "type". The key alone
// proves nothing, since other formats have "nodes" too.
bool HasTypedNodes(Json json) {
  ParsedObject nodes;
  if (json["nodes"].get(nodes) != simdjson::SUCCESS) return false;
  for (const auto [key, value] : nodes) {
    if (value["type"].is_string()) return true;
  }
  return nodes.size() == 0;
}

// If `json` is an envelope, such as {"graph": ...}, returns what it wraps.
std::optional<Json> Unwrap(Json json) {
  for (const char* path :
       {"/graph", "/scene", "/json", "/structuredContent", "/content/0/text"}) {
    Json inner;
    if (json.at_pointer(path).get(inner) == simdjson::SUCCESS &&
        (inner.is_object() || TextOf(Json(inner)).starts_with('{'))) {
      return inner;
    }
  }
  return std::nullopt;
}

// Unwraps envelopes until it finds the graph, or a bare map of nodes.
absl::StatusOr<ParsedObject> FindGraph(Json json,
                                       simdjson::dom::parser& parser) {
  for (;;) {
    if (HasTypedNodes(json)) return json.get_object().value();
    const std::optional<Json> inner = Unwrap(json);
    if (!inner) break;
    json = *inner;
    if (!json.is_string()) continue;
    const absl::StatusOr<Json> held =
        ParseJson(std::string(json.get_string().value()), parser);
    if (!held.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "in the scene that it holds as text: ", held.status().message()));
    }
    json = *held;
  }
  ParsedObject object;
  if (json.get(object) == simdjson::SUCCESS && IsNodeMap(object)) return object;
  return absl::InvalidArgumentError(
      "the file is JSON, but no scene: it has no \"nodes\" with a \"type\"");
}

class Hierarchy {
 public:
  Hierarchy(ParsedObject map, Diagnostics& warnings) {
    entries_.reserve(map.size());
    by_key_.reserve(map.size());
    for (const auto [key, value] : map) {
      if (key.empty() || !value.is_object()) {
        warnings.push_back(
            {"invalid-node",
             {std::string(key)},
             absl::StrCat("\"", key, "\" is not a node, and is left out")});
      } else if (!Add(key, value.get_object())) {
        entries_[Find(key)].node.json = value.get_object();
        warnings.push_back(
            {"invalid-node",
             {std::string(key)},
             absl::StrCat(key, ": two nodes have this id; the last is used")});
      }
    }
    // ReadLinks appends children that are embedded in their parent, and this
    // loop visits those too.
    for (size_t i = 0; i < entries_.size(); ++i) ReadLinks(i);
  }

  std::vector<GraphNode> OrderedNodes(
      simdjson::simdjson_result<Json> root_ids) && {
    for (size_t i = 0; i < entries_.size(); ++i) LinkChildren(i);
    MarkOrphans(root_ids);
    for (Entry& entry : entries_) MoveElevator(entry);
    // Sorting siblings together makes later walks of the tree cache-friendly. A
    // node whose parent is not in the file sorts with the roots.
    std::vector<std::tuple<size_t, size_t, size_t>> order;
    order.reserve(entries_.size());
    for (Entry& entry : entries_) {
      const size_t parent = entry.listing_parent != kNone ? entry.listing_parent
                                                          : Find(entry.parent);
      entry.node.parent =
          parent == kNone ? entry.parent : entries_[parent].node.id;
      order.emplace_back(parent == kNone ? 0 : parent + 1, entry.rank,
                         order.size());
    }
    absl::c_sort(order);
    std::vector<GraphNode> nodes;
    nodes.reserve(entries_.size());
    for (const auto& [family, rank, index] : order) {
      nodes.push_back(std::move(entries_[index].node));
    }
    return nodes;
  }

 private:
  struct Entry {
    GraphNode node;
    // The node's id and its parent's id, as the file spells them.
    std::string_view key;
    std::string_view parent;
    std::optional<std::vector<std::string_view>> children;
    // The node's index in its parent's "children", or among the roots.
    size_t rank = kNone;
    // The index of the parent's entry, if the parent's "children" has this
    // node.
    size_t listing_parent = kNone;
  };

  size_t Find(std::string_view key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? kNone : found->second;
  }

  bool Add(std::string_view key, ParsedObject json) {
    if (!by_key_.try_emplace(key, entries_.size()).second) return false;
    entries_.push_back(
        {{.id = std::string(key), .json = json, .position = entries_.size()},
         key});
    return true;
  }

  void ReadLinks(size_t index) {
    const ParsedObject json = entries_[index].node.json;
    entries_[index].node.type = TextOf(json["type"]);
    entries_[index].parent = TextOf(json["parentId"]);
    RenameBlock(entries_[index].node);
    simdjson::dom::array list;
    if (json["children"].get(list) != simdjson::SUCCESS) return;
    std::vector<std::string_view> children;
    children.reserve(list.size());
    for (Json child : list) {
      const bool embedded = child.is_object();
      children.push_back(embedded ? TextOf(child["id"]) : TextOf(Json(child)));
      if (embedded && !children.back().empty()) {
        Add(children.back(), child.get_object());
      }
    }
    entries_[index].children = std::move(children);
  }

  void RenameBlock(GraphNode& node) const {
    constexpr std::string_view kOld = "custom-mesh";
    if (node.type != kOld) return;
    node.type = "block";
    if (!node.id.starts_with(kOld)) return;
    std::string id = absl::StrCat(node.type, node.id.substr(kOld.size()));
    if (Find(id) == kNone) node.id = std::move(id);
  }

  // Links a node to the children that it lists. A child whose "parentId" names
  // another node is left to that one.
  void LinkChildren(size_t index) {
    const Entry& parent = entries_[index];
    for (size_t i = 0; parent.children && i < parent.children->size(); ++i) {
      const size_t found = Find((*parent.children)[i]);
      if (found == kNone) continue;
      Entry& child = entries_[found];
      if (child.parent.empty()) child.parent = parent.key;
      if (child.parent != parent.key) continue;
      child.rank = std::min(child.rank, i);
      child.listing_parent = index;
    }
  }

  std::vector<size_t> Roots(simdjson::simdjson_result<Json> ids) const {
    std::vector<size_t> roots;
    const auto add = [&](Json id) {
      const size_t root = Find(TextOf(Json(id)));
      if (root != kNone && entries_[root].parent.empty()) roots.push_back(root);
    };
    if (simdjson::dom::array list; ids.get(list) == simdjson::SUCCESS) {
      for (const Json id : list) add(id);
    } else if (ParsedObject map; ids.get(map) == simdjson::SUCCESS) {
      for (const auto [key, id] : map) add(id);
    }
    const auto is_site = [&](size_t i) {
      return entries_[i].node.type == "site";
    };
    if (absl::c_any_of(roots, is_site)) {
      std::erase_if(roots, std::not_fn(is_site));
    }
    return roots;
  }

  // Marks the nodes that are neither roots nor listed by their parent. A parent
  // with no "children" field at all, as in a file written by hand, accepts
  // every node that names it.
  void MarkOrphans(simdjson::simdjson_result<Json> root_ids) {
    const std::vector<size_t> roots = Roots(root_ids);
    for (size_t i = roots.size(); i-- > 0;) entries_[roots[i]].rank = i;
    for (Entry& entry : entries_) {
      if (entry.rank != kNone) continue;
      const size_t parent = Find(entry.parent);
      if (entry.parent.empty() && !roots.empty()) {
        entry.node.orphan_reason =
            "it has no parent, and is not a root of the scene";
      } else if (parent != kNone && entries_[parent].children) {
        entry.node.orphan_reason =
            "its parent does not list it among its children";
      }
    }
  }

  void MoveElevator(Entry& entry) const {
    if (entry.node.type != "elevator") return;
    const size_t parent = Find(entry.parent);
    if (parent != kNone && entries_[parent].node.type == "level") {
      entry.parent = entries_[parent].parent;
      entry.rank = entry.listing_parent = kNone;
    }
  }

  std::vector<Entry> entries_;
  absl::flat_hash_map<std::string_view, size_t> by_key_;
};

}  // namespace

absl::StatusOr<Graph> ReadGraph(Json document, simdjson::dom::parser& parser,
                                Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const ParsedObject found, FindGraph(document, parser));
  Graph graph;
  ParsedObject map = found;
  if (ParsedObject nodes; found["nodes"].get(nodes) == simdjson::SUCCESS) {
    graph.holder = found;
    map = nodes;
  }
  graph.nodes = Hierarchy(map, warnings).OrderedNodes(found["rootNodeIds"]);
  return graph;
}

}  // namespace lintel::pascal
