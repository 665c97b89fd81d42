#include "systems/finishes/catalogue.h"

#include <string_view>

#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

struct Paint {
  std::string_view id;
  std::string_view color;
  double roughness = 0.9;
  double metalness = 0;
  double opacity = 1;
};

// A textured material. The Pascal Editor gives these no colour, so each has
// the mean of its image, taken in linear light.
struct Textured {
  Paint stand_in;
  std::string_view folder;
  double repeat_u;
  double repeat_v;
};

constexpr Paint kPaints[] = {
    {"preset-white", "#e9e9e9"},
    {"preset-softwhite", "#ebe7df"},
    {"preset-cream", "#efe3cc"},
    {"preset-beige", "#d9c7ad"},
    {"preset-lightgrey", "#d8d6d1"},
    {"preset-greige", "#c8c1b8"},
    {"preset-midgrey", "#8b8a86"},
    {"preset-charcoal", "#4e5257"},
    {"preset-nearblack", "#232322"},
    {"preset-blush", "#e8c6c0"},
    {"preset-tomato", "#c0594f"},
    {"preset-brickred", "#9e3b34"},
    {"preset-oxblood", "#6f2c2a"},
    {"preset-peach", "#f0c3a0"},
    {"preset-terracotta", "#c86f4c"},
    {"preset-burntorange", "#b25a2c"},
    {"preset-clay", "#8f4a2e"},
    {"preset-paleyellow", "#f2e3b3"},
    {"preset-mustard", "#c8a449"},
    {"preset-ochre", "#b8852f"},
    {"preset-gold", "#9c7320"},
    {"preset-mint", "#cfe0cf"},
    {"preset-sage", "#bcc5b2"},
    {"preset-olive", "#8d9368"},
    {"preset-forest", "#4f6b57"},
    {"preset-paleteal", "#b9d2cf"},
    {"preset-teal", "#4f8a86"},
    {"preset-deepteal", "#2f5f5c"},
    {"preset-powderblue", "#cddce8"},
    {"preset-softblue", "#c7d6e3"},
    {"preset-sky", "#8fb4d4"},
    {"preset-slateblue", "#6f87a4"},
    {"preset-royalblue", "#3a5a9c"},
    {"preset-navy", "#2f4865"},
    {"preset-lavender", "#c9c2da"},
    {"preset-plum", "#6d4a63"},
    {"preset-aubergine", "#594354"},
    {"preset-petal", "#f0d3da"},
    {"preset-rose", "#cf8fa6"},
    {"preset-dustyrose", "#c48a8d"},
    {"preset-berry", "#8f4a5a"},
    {"preset-sand", "#ddccae"},
    {"preset-tan", "#c4a87f"},
    {"preset-taupe", "#8f7a64"},
    {"preset-espresso", "#4a382c"},
    {"preset-metal", "#c7ccd2", 0.26, 0.82},
    {"preset-glass", "#87ceeb", 0.1, 0.1, 0.3},
    {"metal-brass", "#b08d57", 0.35, 0.9},
    {"metal-chrome", "#c8ccce", 0.2, 0.6},
};

// clang-format off
constexpr Textured kTextured[] = {
    {{"wood-finewood27", "#a77440", 0.5}, "wood/finewood_27", 1, 1},
    {{"wood-floorplank1", "#c08756", 0.45}, "wood/floor_plank_1", 0.4, 0.4},
    {{"wood-hungarianparquet10", "#a87e52", 0.5}, "wood/hungarian_parquet_10", 1, 1},
    {{"wood-hungarianparquet2", "#663020", 0.5}, "wood/hungarian_parquet_2", 1, 1},
    {{"wood-squareparquet21", "#3e230e", 0.5}, "wood/square_parquet_21", 1, 1},
    {{"wood-squareparquet23", "#7e420b", 0.5}, "wood/square_wood_parquet_23", 1, 1},
    {{"wood-woodfine1", "#bc9b82", 0.45}, "wood/wood_fine", 1, 1},
    {{"wood-woodfine11", "#f59e53", 0.45}, "wood/wood_fine_11", 1, 1},
    {{"wood-woodfine13", "#e6aa73", 0.45}, "wood/wood_fine_13", 1, 1},
    {{"wood-woodfine2", "#dcb993", 0.45}, "wood/wood_fine_2", 1, 1},
    {{"wood-woodfine22", "#c6ae87", 0.45}, "wood/wood_fine_22", 1, 1},
    {{"wood-woodfine24", "#a43e29", 0.45}, "wood/wood_fine_24", 1, 1},
    {{"wood-woodparquet14", "#e5d6c4", 0.5}, "wood/wood_parquet_14", 1, 1},
    {{"wood-woodenparquet11", "#5a392e", 0.5}, "wood/wooden_parquet_11", 1, 1},
    {{"wood-woodparquet121", "#907249", 0.5}, "wood/woodparquet_121", 1, 1},
    {{"wood-woodparquet56", "#bb8c5f", 0.5}, "wood/woodparquet_56", 1, 1},
    {{"wood-woodparquet65", "#a07943", 0.5}, "wood/woodparquet_65", 1, 1},
    {{"wood-woodparquet99", "#b79473", 0.5}, "wood/woodparquet_99", 1, 1},
    {{"wood-woodplank19", "#907b61", 0.5}, "wood/woodplank_19", 1, 1},
    {{"wood-woodplank48", "#89664d", 0.5}, "wood/woodplank_48", 1, 1},
    {{"flooring-tile85a", "#4a4947", 0.5}, "flooring/tile_quarry", 0.3, 0.3},
    {{"flooring-rusticbrick", "#9c7768", 0.5}, "flooring/brick_wall_rustic", 1.5, 1.5},
    {{"flooring-agedbrick", "#be9878", 0.5}, "flooring/brick_wall_aged", 1.5, 1.5},
    {{"flooring-weatheredbrick", "#87533f", 0.5}, "flooring/brick_wall_weathered", 1, 1},
    {{"flooring-garagedoor", "#d8dad7", 0.45}, "flooring/garage_panel", 1, 1},
    {{"flooring-greenlabradorite", "#384031", 0.35}, "flooring/green_labradorite", 0.6, 1},
    {{"flooring-ground13", "#767068", 0.5}, "flooring/ground_earth", 1, 1},
    {{"flooring-pooltiles", "#86b9d2", 0.45}, "flooring/pool_tiles", 1, 1},
    {{"flooring-tiles3", "#c3bdb8", 0.45}, "flooring/tiles_checker", 1, 1},
    {{"flooring-tiles4", "#999b99", 0.45}, "flooring/tiles_grid", 1, 1},
    {{"flooring-wallstone1", "#b58962", 0.45}, "flooring/stone_wall", 1, 1},
    {{"flooring-woodenceramic3", "#98755b", 0.45}, "flooring/wooden_ceramic_3", 1, 1},
    {{"flooring-ceramic53", "#d2d0c6", 0.5}, "flooring/ceramic_mosaic", 0.5, 0.5},
    {{"flooring-terrazzo19", "#9facac", 0.5}, "flooring/terrazzo", 0.5, 0.5},
    {{"flooring-tile79", "#d2d0cb", 0.5}, "flooring/tile_stone", 0.5, 0.5},
    {{"flooring-tile86", "#79736d", 0.5}, "flooring/tile_terracotta", 0.5, 0.5},
    {{"flooring-greenquartzitea", "#5c6957", 0.35}, "flooring/green_glass_quartzite", 1, 1},
    {{"flooring-darkceramic22", "#545452", 0.5}, "flooring/dark_ceramic_grunge", 1, 1},
    {{"flooring-lightceramic24", "#9e9d97", 0.5}, "flooring/light_ceramic_grunge", 1, 1},
    {{"flooring-statuarettowhite", "#bdbec1", 0.35}, "flooring/statuaretto", 1, 1},
    {{"flooring-tile20", "#d2cdbf", 0.5}, "flooring/tile_mosaic", 1, 1},
    {{"flooring-tile68", "#9a9288", 0.5}, "flooring/tile_pattern", 1, 1},
    {{"flooring-woodenceramic2", "#796352", 0.45}, "flooring/wooden_ceramic_2", 1.5, 1.5},
    {{"flooring-woodparquet76", "#bfa37e", 0.5}, "flooring/woodparquet", 1, 1},
    {{"roof-classicshingles", "#9d5b46", 1, 0.15}, "roofing/roof_shingles_classic", 1, 1},
    {{"roof-claytiles", "#775241", 1, 0.1}, "roofing/roof_tiles_clay", 1, 1},
    {{"roof-terracottatiles", "#484a4c", 1, 0.1}, "roofing/roof_tiles_terracotta", 1, 1},
    {{"roof-weatheredshingles", "#a15e48", 1, 0.1}, "roofing/roof_shingles_weathered", 1, 1},
    {{"fabric-linen", "#aea8a3", 0.85}, "fabric/linen_hikari_fabric", 2, 2},
    {{"fabric-cotton", "#578dc2", 0.85}, "fabric/blue_cotton", 2, 2},
    {{"fabric-velvet", "#781113", 0.6}, "fabric/red_velvet", 2.5, 2.5},
    {{"fabric-wool", "#d1d1d1", 0.9}, "fabric/white_wool", 2.5, 2.5},
    {{"fabric-suede", "#c8be98", 0.9}, "fabric/suede", 2, 2},
    {{"fabric-boucle", "#857c70", 0.9}, "fabric/wool_boucle", 3.3, 3.3},
    {{"leather-black", "#2b2b2b", 0.5}, "leather/black_leather", 1.67, 1.67},
    {{"leather-calf", "#78401a", 0.5}, "leather/calf_leather", 2, 2},
    {{"concrete-plaster", "#c8c5be", 0.85}, "concrete/plaster_painted", 0.67, 0.67},
    {{"concrete-polished", "#6c6b6a", 0.5}, "concrete/concrete_polished", 0.5, 0.5},
    {{"concrete-raw", "#a6a5a6", 0.8}, "concrete/concrete_raw", 0.5, 0.5},
    {{"concrete-plate", "#ababab", 0.8}, "concrete/concrete_plate", 0.5, 0.5},
    {{"concrete-stucco", "#cccccc", 0.9}, "concrete/white_stucco", 1, 1},
    {{"concrete-drywall", "#b2b2b2", 0.9}, "concrete/prepared_drywall", 0.5, 0.5},
    {{"metal-copper", "#cb855d", 0.4, 0.6}, "metal/copper_metal", 1, 1},
    {{"metal-polished", "#f2f4f3", 0.3, 0.6}, "metal/polished_metal", 1, 1},
    {{"metal-steel", "#636363", 0.45, 0.6}, "metal/stainless_steel_brushed", 1, 1},
};
// clang-format on

v1::Material& Add(const Paint& paint, Materials& catalogue) {
  v1::Material& material = catalogue[absl::StrCat("library:", paint.id)];
  material.set_name(paint.id);
  material.set_color(paint.color);
  material.set_roughness(paint.roughness);
  material.set_metalness(paint.metalness);
  material.set_opacity(paint.opacity);
  return material;
}

}  // namespace

Materials StandardCatalogue() {
  Materials catalogue;
  for (const Paint& paint : kPaints) Add(paint, catalogue);
  for (const auto& [stand_in, folder, repeat_u, repeat_v] : kTextured) {
    v1::Texture& texture = *Add(stand_in, catalogue).mutable_texture();
    texture.set_uri(absl::StrCat("/material/", folder,
                                 folder.substr(folder.find('/')),
                                 "_basecolor_512.ktx2"));
    texture.set_repeat_u(repeat_u);
    texture.set_repeat_v(repeat_v);
    texture.set_replaces_color(true);
  }
  return catalogue;
}

}  // namespace lintel
