// Maps items, and the editor's kinds that Lintel places but does not build.

#include "formats/pascal/kinds.h"
#include "systems/common/convert.h"
#include "systems/item/asset.h"

namespace lintel::pascal {
namespace {

using v1::Foreign;
using v1::Item;

void ReadAsset(Fields& fields, v1::Asset& asset) {
  if (const auto id = fields.Text("id")) asset.set_id(*id);
  if (const auto uri = fields.Text("src")) asset.set_uri(*uri);
  if (const auto category = fields.Text("category")) {
    asset.set_category(*category);
  }
  Transform correction = ReadPose(fields, "offset");
  correction.scale = fields.Triple("scale").value_or(correction.scale);
  if (correction != Transform{}) {
    *asset.mutable_correction() = ToProto(correction);
  }
}

// The editor requires all of these fields. `name` is the item's own name.
void WriteAsset(const v1::Asset& asset, std::string_view name, Object& json) {
  json["id"] = asset.id();
  json["category"] = asset.category();
  json["src"] = UriForEditor(asset.uri());
  json.emplace("name", name.empty() ? asset.id() : std::string(name));
  json.emplace("thumbnail", "");
}

// The editor spreads a mount over three fields: "attachTo" and "recessed" in
// the asset, and "side" in the item.
void ReadMount(Fields& fields, Fields& asset, Item& item) {
  const auto host = asset.Choice("attachTo", {"wall", "wall-side", "ceiling"});
  if (host == 0) {
    item.set_mount(Item::MOUNT_IN_WALL);
  } else if (host == 1) {
    item.set_mount(fields.Text("side") == "front" ? Item::MOUNT_WALL_FRONT
                                                  : Item::MOUNT_WALL_BACK);
  } else if (host == 2) {
    item.set_mount(asset.Flag("recessed") == true ? Item::MOUNT_IN_CEILING
                                                  : Item::MOUNT_CEILING);
  }
}

void WriteMount(const Item& item, Object& asset) {
  if (item.mount() == Item::MOUNT_UNSPECIFIED) return;
  asset["attachTo"] = item.mount() == Item::MOUNT_IN_WALL ? "wall"
                      : IsOnFace(item)                    ? "wall-side"
                                                          : "ceiling";
  if (item.mount() == Item::MOUNT_IN_CEILING) asset["recessed"] = true;
}

// The editor keeps an item's size and mount in its "asset", with the model.
Row<Item> AssetRow() {
  const Row<Item> size("size=dimensions");
  const auto read = [=](Fields& fields, Item& item) {
    fields.Rename("customMeshFaceId", "blockFaceId");
    fields.Object("asset", [&](Fields& asset) {
      ReadAsset(asset, *item.mutable_asset());
      size.read(asset, item);
      ReadMount(fields, asset, item);
    });
  };
  const auto write = [=](const Item& item, Object& json) {
    if (IsOnFace(item)) {
      json["side"] = item.mount() == Item::MOUNT_WALL_FRONT ? "front" : "back";
    }
    Object& asset = ObjectIn(json, "asset");
    WriteAsset(item.asset(), TextIn(json, "name"), asset);
    size.write(item, asset);
    WriteCorrection(item.asset().correction(), asset);
    WriteMount(item, asset);
  };
  return {read, write};
}

// The editor stands a spawn point, 0.6 m square, on the slab beneath it.
Row<Foreign> SpawnRow() {
  const Row<Foreign> support = SupportRow<Foreign>();
  const auto read = [=](Fields& fields, Foreign& foreign) {
    if (foreign.type() != "spawn") return;
    foreign.mutable_size()->set_x(fields.Metres(0.6));
    foreign.mutable_size()->set_z(fields.Metres(0.6));
    support.read(fields, foreign);
  };
  return {read, support.write};
}

}  // namespace

std::vector<Kind> ItemKinds() {
  return {
      SinceVersion2<Item>(
          MapKind<Item>(
              {"item", "item_", Pose::kAngles, kListsChildren | kNamesHost,
               "side wallT collectionIds", "item"},
              "roof_face", SupportRow<Item>(), "scale", AssetRow()),
          "block_face=blockFaceId"),
      MapKind<Foreign>({"", "", Pose::kAsImported, kListsChildren | kLenient},
                       SpawnRow()),
  };
}

}  // namespace lintel::pascal
