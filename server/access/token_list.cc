#include "server/access/token_list.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "server/limits/limits.h"
#include "wire/session_id.h"

namespace lintel::server {
namespace {

absl::Status CheckTenant(std::string_view tenant) {
  if (CheckSessionId(tenant).ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "a tenant must be 1 to 128 letters, digits, '.', '_' or '-'");
}

absl::Status UnknownQuota() {
  return absl::InvalidArgumentError(
      "a quota must be NAME=NUMBER, and its name one of " +
      absl::StrJoin(
          kSharedLimits, ", ",
          [](std::string* out, const Limit& limit) { *out += limit.name; }));
}

}  // namespace

absl::StatusOr<TokenList> TokenList::Parse(std::string_view text,
                                           std::string_view signing_key) {
  TokenList list;
  int number = 0;
  for (const std::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    ++number;
    std::vector<std::string_view> words =
        absl::StrSplit(line, absl::ByAsciiWhitespace(), absl::SkipEmpty());
    words.erase(
        absl::c_find_if(words,
                        [](std::string_view word) { return word[0] == '#'; }),
        words.end());
    if (const absl::Status status = list.AddLine(words); !status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", number, ": ", status.message()));
    }
  }
  for (Token& token : list.tokens_) {
    const Digest digest =
        DigestOf(std::string(signing_key)
                     .append(token.digest.begin(), token.digest.end()));
    token.maker = absl::WebSafeBase64Escape(
        std::string(digest.begin(), digest.begin() + 12));
    list.quotas_.has_several_tenants |= token.tenant != list.tokens_[0].tenant;
  }
  return list;
}

absl::Status TokenList::AddLine(Words words) {
  if (words.empty()) return absl::OkStatus();
  if (words[0] == "token" && words.size() == 4) {
    return AddToken(words.subspan(1));
  }
  if (words[0] == "quota" && words.size() > 2) {
    return AddQuota(words.subspan(1));
  }
  return absl::InvalidArgumentError(
      "expected `token SECRET TENANT RIGHT` or `quota TENANT NAME=NUMBER...`");
}

absl::Status TokenList::AddToken(Words words) {
  const std::string_view secret = words[0];
  if (secret.size() < kShortestSecret ||
      !absl::c_all_of(secret, absl::ascii_isgraph)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a secret must be at least ", kShortestSecret, " ASCII characters"));
  }
  if (Find(secret)) {
    return absl::InvalidArgumentError("this secret is on an earlier line too");
  }
  const v1::Right right = RightNamed(words[2]);
  if (right == v1::RIGHT_UNSPECIFIED) {
    return absl::InvalidArgumentError("the right must be view, edit or admin");
  }
  tokens_.push_back({DigestOf(secret), std::string(words[1]), right});
  return CheckTenant(words[1]);
}

absl::Status TokenList::AddQuota(Words words) {
  for (const std::string_view word : words.subspan(1)) {
    const std::pair<std::string, std::string_view> setting =
        absl::StrSplit(word, absl::MaxSplits('=', 1));
    const std::optional<double> amount = ParseAmount(setting.second);
    const auto is_named = [&](const Limit& limit) {
      return limit.name == setting.first;
    };
    if (!amount || absl::c_none_of(kSharedLimits, is_named)) {
      return UnknownQuota();
    }
    quotas_.given[{std::string(words[0]), setting.first}] = *amount;
  }
  return CheckTenant(words[0]);
}

std::optional<Grant> TokenList::Find(std::string_view secret) const {
  const Digest digest = DigestOf(secret);
  const Token* found = nullptr;
  for (const Token& token : tokens_) {
    if (CRYPTO_memcmp(token.digest.data(), digest.data(), digest.size()) == 0) {
      found = &token;
    }
  }
  if (found == nullptr) return std::nullopt;
  return Grant{
      .tenant = found->tenant, .right = found->right, .maker = found->maker};
}

bool TokenList::Upholds(const Grant& grant) const {
  return absl::c_any_of(tokens_, [&](const Token& token) {
    return token.tenant == grant.tenant &&
           (grant.maker.empty() ||
            (token.maker == grant.maker && token.right >= grant.right));
  });
}

TokenList::Digest TokenList::DigestOf(std::string_view secret) {
  Digest digest;
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(),
         digest.data());
  return digest;
}

}  // namespace lintel::server
