#include "judge/web/assets.hpp"

#include <map>
#include <span>
#include <string>

#include "judge/base/embedded.hpp"

namespace gavel {

/// The pack that build.mjs writes, or nothing when the pages are left out of the build.
std::span<const EmbeddedFile> web_packs();

namespace {

using WebAssets = std::map<std::string_view, WebAsset>;

constexpr std::string_view kPagePath = "/index.html";

std::string_view take(std::string_view& pack, std::size_t size) {
  const std::string_view taken = pack.substr(0, size);
  pack.remove_prefix(taken.size());
  return taken;
}

/// A pack is a series of fields, each its size in decimal, a line feed, and its bytes.
std::string_view take_field(std::string_view& pack) {
  const std::size_t size = std::stoul(std::string(take(pack, pack.find('\n') + 1)));
  return take(pack, size);
}

const WebAssets& web_assets() {
  static const WebAssets assets = [] {
    WebAssets found;
    for (const EmbeddedFile& file : web_packs()) {
      for (std::string_view pack = file.content; !pack.empty();) {
        WebAsset& asset = found[take_field(pack)];
        asset.content_type = take_field(pack);
        asset.content = take_field(pack);
        asset.gzipped = take_field(pack);
      }
    }
    return found;
  }();
  return assets;
}

}  // namespace

bool has_web_pages() { return web_assets().contains(kPagePath); }

const WebAsset& web_page() {
  static constexpr WebAsset kApology = {"text/plain; charset=utf-8", kNoWebPages, {}};
  return has_web_pages() ? web_assets().at(kPagePath) : kApology;
}

const WebAsset* find_web_asset(std::string_view path) {
  const auto found = web_assets().find(path);
  return found == web_assets().end() || path == kPagePath ? nullptr : &found->second;
}

}  // namespace gavel
