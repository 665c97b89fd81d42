#include "server/sync/sync.h"

#include "formats/pascal/centrelines.h"
#include "formats/pascal/paths.h"
#include "formats/pascal/roof_stand_ins.h"
#include "formats/pascal/write.h"
#include "kernel/scene/load.h"
#include "server/sync/merge.h"
#include "server/sync/omissions.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

v1::Scene ContentOf(const Outline& outline) {
  v1::Scene scene;
  *scene.mutable_resources() = *outline.resources;
  for (const NodePtr& node : outline.nodes()) *scene.add_nodes() = *node;
  return scene;
}

// Returns `outline` with its ids replaced according to `ids`. A building that
// the export added is removed if it is a key of `ids`.
Outline Renamed(const Outline& outline, const pascal::Ids& ids,
                const pascal::Ids& added_buildings) {
  if (ids.empty()) return outline;
  Outline renamed;
  renamed.resources = outline.resources;
  for (const NodePtr& node : outline.nodes()) {
    if (const auto id = ids.find(node->id());
        id != ids.end() && added_buildings.contains(id->first)) {
      continue;
    }
    auto copy = std::make_shared<v1::Node>(*node);
    pascal::Rename(ids, *copy);
    renamed.Add(std::move(copy));
  }
  return renamed;
}

// Merges a Pascal Editor file as Merge does. The file has walls by their
// centrelines, so its changes are then put into the session's own terms.
Outline MergeEdited(const Outline& current, const Outline& base,
                    const Outline& changed) {
  const Outline merged = Merge(current, base, changed);
  Outline result;
  result.resources = merged.resources;
  const auto versions = [&](const std::string& id, const NodePtr& latest) {
    return pascal::Versions{current.Find(id).get(), base.Find(id).get(),
                            changed.Find(id).get(), latest.get()};
  };
  for (const NodePtr& node : merged.nodes()) {
    std::optional<v1::Node> own = pascal::UseOwnTerms(
        versions(node->id(), node),
        versions(node->parent(), result.Find(node->parent())));
    if (!own) own = pascal::WithEditedPath(versions(node->id(), node));
    result.Add(own ? std::make_shared<v1::Node>(*std::move(own)) : node);
  }
  return result;
}

// Returns `outline` without what the export gave the roof segments that follow
// walls in `session`. A file's copy of that is out of date once a wall moves.
Outline WithoutStandIns(const Outline& outline, const Outline& session) {
  const auto follower = [&](const NodePtr& node) -> NodePtr {
    if (node == nullptr || !node->has_roof_segment()) return nullptr;
    NodePtr own = session.Find(node->id());
    return own && own->roof_segment().follows_walls() ? own : nullptr;
  };
  Outline restored;
  restored.resources = outline.resources;
  for (const NodePtr& node : outline.nodes()) {
    const NodePtr parent = outline.Find(node->parent());
    const NodePtr own = follower(node);
    const NodePtr own_parent = follower(parent);
    if (own == nullptr && own_parent == nullptr) {
      restored.Add(node);
      continue;
    }
    auto copy = std::make_shared<v1::Node>(*node);
    own != nullptr ? pascal::RestoreFollower(*own, *copy)
                   : pascal::KeepInPlace(*parent, *own_parent, *copy);
    restored.Add(std::move(copy));
  }
  return restored;
}

}  // namespace

absl::StatusOr<Batch> EditsToMatch(const Engine& engine, const Scene& current,
                                   const Scene& file, v1::Format format) {
  const Outline from(current);
  Outline changed(file);
  changed.resources = WithOmissionsFilled(changed, *from.resources);
  if (Batch edits = EditsBetween(from, changed);
      edits.empty() || format != v1::FORMAT_PASCAL_JSON) {
    return edits;
  }

  Diagnostics ignored;
  ASSIGN_OR_RETURN(PascalCopy copy,
                   WritePascal(engine, ContentOf(from), ignored));
  ASSIGN_OR_RETURN(const Scene reread,
                   LoadScene(engine.schema, std::move(copy.reread), ignored));
  const Outline base(reread);

  // The export's ids, such as "wall_w1", are changed back to the originals.
  // That is skipped where the file has the original id, since it then did not
  // come from an export.
  pascal::Ids base_ids = copy.adapted.own_ids;
  pascal::Ids file_ids = base_ids;
  absl::erase_if(file_ids, [&](const auto& entry) {
    return changed.Find(entry.second) != nullptr;
  });
  // A building that the export added is removed again, unless it was changed in
  // the file. In that case it becomes part of the scene.
  for (const auto& [id, parent] : copy.adapted.added_buildings) {
    const NodePtr added = base.Find(id);
    base_ids[id] = parent;
    if (const NodePtr now = changed.Find(id);
        now != nullptr && Identical(*added, *now)) {
      file_ids[id] = parent;
    }
  }
  const auto as_own = [&](const Outline& outline, const pascal::Ids& ids) {
    return WithoutStandIns(Renamed(outline, ids, copy.adapted.added_buildings),
                           from);
  };
  return EditsBetween(from, MergeEdited(from, as_own(base, base_ids),
                                        as_own(changed, file_ids)));
}

}  // namespace lintel
