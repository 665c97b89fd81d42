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

// A textured material. The Pascal Editor gives these no colour, so the colours
// here are guesses from their names.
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
    {{"wood-finewood27", "#a8794f", 0.5}, "wood/finewood_27", 1, 1},
    {{"wood-floorplank1", "#b08a5c", 0.45}, "wood/floor_plank_1", 0.4, 0.4},
    {{"wood-hungarianparquet10", "#b48c5e", 0.5}, "wood/hungarian_parquet_10", 1, 1},
    {{"wood-hungarianparquet2", "#a67c52", 0.5}, "wood/hungarian_parquet_2", 1, 1},
    {{"wood-squareparquet21", "#ab8356", 0.5}, "wood/square_parquet_21", 1, 1},
    {{"wood-squareparquet23", "#9f774c", 0.5}, "wood/square_wood_parquet_23", 1, 1},
    {{"wood-woodfine1", "#b98f62", 0.45}, "wood/wood_fine", 1, 1},
    {{"wood-woodfine11", "#8f6744", 0.45}, "wood/wood_fine_11", 1, 1},
    {{"wood-woodfine13", "#a37a52", 0.45}, "wood/wood_fine_13", 1, 1},
    {{"wood-woodfine2", "#c19c6f", 0.45}, "wood/wood_fine_2", 1, 1},
    {{"wood-woodfine22", "#7d583a", 0.45}, "wood/wood_fine_22", 1, 1},
    {{"wood-woodfine24", "#966d48", 0.45}, "wood/wood_fine_24", 1, 1},
    {{"wood-woodparquet14", "#b0875a", 0.5}, "wood/wood_parquet_14", 1, 1},
    {{"wood-woodenparquet11", "#a57d53", 0.5}, "wood/wooden_parquet_11", 1, 1},
    {{"wood-woodparquet121", "#b8946a", 0.5}, "wood/woodparquet_121", 1, 1},
    {{"wood-woodparquet56", "#9c7450", 0.5}, "wood/woodparquet_56", 1, 1},
    {{"wood-woodparquet65", "#ad8760", 0.5}, "wood/woodparquet_65", 1, 1},
    {{"wood-woodparquet99", "#8e6a49", 0.5}, "wood/woodparquet_99", 1, 1},
    {{"wood-woodplank19", "#a98257", 0.5}, "wood/woodplank_19", 1, 1},
    {{"wood-woodplank48", "#957050", 0.5}, "wood/woodplank_48", 1, 1},
    {{"flooring-tile85a", "#a56a4e", 0.5}, "flooring/tile_quarry", 0.3, 0.3},
    {{"flooring-rusticbrick", "#9c5a42", 0.5}, "flooring/brick_wall_rustic", 1.5, 1.5},
    {{"flooring-agedbrick", "#8f5b48", 0.5}, "flooring/brick_wall_aged", 1.5, 1.5},
    {{"flooring-weatheredbrick", "#96685a", 0.5}, "flooring/brick_wall_weathered", 1, 1},
    {{"flooring-garagedoor", "#c9cacb", 0.45}, "flooring/garage_panel", 1, 1},
    {{"flooring-greenlabradorite", "#3f5148", 0.35}, "flooring/green_labradorite", 0.6, 1},
    {{"flooring-ground13", "#75604a", 0.5}, "flooring/ground_earth", 1, 1},
    {{"flooring-pooltiles", "#6fb3cc", 0.45}, "flooring/pool_tiles", 1, 1},
    {{"flooring-tiles3", "#9a9a98", 0.45}, "flooring/tiles_checker", 1, 1},
    {{"flooring-tiles4", "#dcdcd8", 0.45}, "flooring/tiles_grid", 1, 1},
    {{"flooring-wallstone1", "#8f8a80", 0.45}, "flooring/stone_wall", 1, 1},
    {{"flooring-woodenceramic3", "#a98c6c", 0.45}, "flooring/wooden_ceramic_3", 1, 1},
    {{"flooring-ceramic53", "#b9bcb8", 0.5}, "flooring/ceramic_mosaic", 0.5, 0.5},
    {{"flooring-terrazzo19", "#cfc9c0", 0.5}, "flooring/terrazzo", 0.5, 0.5},
    {{"flooring-tile79", "#aaa59b", 0.5}, "flooring/tile_stone", 0.5, 0.5},
    {{"flooring-tile86", "#b56d4b", 0.5}, "flooring/tile_terracotta", 0.5, 0.5},
    {{"flooring-greenquartzitea", "#6f8f7e", 0.35}, "flooring/green_glass_quartzite", 1, 1},
    {{"flooring-darkceramic22", "#4a4a4c", 0.5}, "flooring/dark_ceramic_grunge", 1, 1},
    {{"flooring-lightceramic24", "#d3d0c9", 0.5}, "flooring/light_ceramic_grunge", 1, 1},
    {{"flooring-statuarettowhite", "#eceae6", 0.35}, "flooring/statuaretto", 1, 1},
    {{"flooring-tile20", "#a9b3b5", 0.5}, "flooring/tile_mosaic", 1, 1},
    {{"flooring-tile68", "#c2beb4", 0.5}, "flooring/tile_pattern", 1, 1},
    {{"flooring-woodenceramic2", "#b79b7a", 0.45}, "flooring/wooden_ceramic_2", 1.5, 1.5},
    {{"flooring-woodparquet76", "#ac8459", 0.5}, "flooring/woodparquet", 1, 1},
    {{"roof-classicshingles", "#57575a", 1, 0.15}, "roofing/roof_shingles_classic", 1, 1},
    {{"roof-claytiles", "#a55c40", 1, 0.1}, "roofing/roof_tiles_clay", 1, 1},
    {{"roof-terracottatiles", "#b5623f", 1, 0.1}, "roofing/roof_tiles_terracotta", 1, 1},
    {{"roof-weatheredshingles", "#77706a", 1, 0.1}, "roofing/roof_shingles_weathered", 1, 1},
    {{"fabric-linen", "#d6cdbb", 0.85}, "fabric/linen_hikari_fabric", 2, 2},
    {{"fabric-cotton", "#56739c", 0.85}, "fabric/blue_cotton", 2, 2},
    {{"fabric-velvet", "#8a2430", 0.6}, "fabric/red_velvet", 2.5, 2.5},
    {{"fabric-wool", "#e6e2d9", 0.9}, "fabric/white_wool", 2.5, 2.5},
    {{"fabric-suede", "#9b7b5c", 0.9}, "fabric/suede", 2, 2},
    {{"fabric-boucle", "#ddd6c8", 0.9}, "fabric/wool_boucle", 3.3, 3.3},
    {{"leather-black", "#262524", 0.5}, "leather/black_leather", 1.67, 1.67},
    {{"leather-calf", "#8d5c39", 0.5}, "leather/calf_leather", 2, 2},
    {{"concrete-plaster", "#e8e5de", 0.85}, "concrete/plaster_painted", 0.67, 0.67},
    {{"concrete-polished", "#a8a7a3", 0.5}, "concrete/concrete_polished", 0.5, 0.5},
    {{"concrete-raw", "#9b9a95", 0.8}, "concrete/concrete_raw", 0.5, 0.5},
    {{"concrete-plate", "#a2a19d", 0.8}, "concrete/concrete_plate", 0.5, 0.5},
    {{"concrete-stucco", "#e9e6df", 0.9}, "concrete/white_stucco", 1, 1},
    {{"concrete-drywall", "#ece9e2", 0.9}, "concrete/prepared_drywall", 0.5, 0.5},
    {{"metal-copper", "#b87348", 0.4, 0.6}, "metal/copper_metal", 1, 1},
    {{"metal-polished", "#c3c6c9", 0.3, 0.6}, "metal/polished_metal", 1, 1},
    {{"metal-steel", "#b4b7ba", 0.45, 0.6}, "metal/stainless_steel_brushed", 1, 1},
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
