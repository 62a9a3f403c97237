// A credentials file, as `nsc` would make it, for a server that trusts an operator.

#include <array>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sodium.h>

#include "judge/queue/queue.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel {
namespace {

using Octets = std::vector<unsigned char>;

/// Base 32 of the bytes and their CRC-16/XMODEM.
std::string nkey_text(Octets bytes) {
  unsigned crc = 0;
  for (const unsigned byte : bytes) {
    crc ^= byte << 8;
    for (int bit = 0; bit < 8; ++bit)
      crc = ((crc << 1) ^ ((crc & 0x8000) != 0 ? 0x1021 : 0)) & 0xffff;
  }
  bytes.push_back(crc & 0xff);
  bytes.push_back(crc >> 8);
  std::string text;
  for (std::size_t start = 0; start < 8 * bytes.size(); start += 5) {
    int digit = 0;
    for (std::size_t bit = start; bit < start + 5; ++bit) {
      digit = 2 * digit + (bit / 8 < bytes.size() ? (bytes[bit / 8] >> (7 - bit % 8)) & 1 : 0);
    }
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[digit];
  }
  return text;
}

template <typename Sequence>
std::string base64_url(const Sequence& bytes) {
  const Octets octets(bytes.begin(), bytes.end());
  std::vector<char> text(2 * octets.size() + 4);
  return sodium_bin2base64(text.data(), text.size(), octets.data(), octets.size(),
                           sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

class Nkey {
 public:
  /// 'O' for an operator, 'A' for an account, 'U' for a user.
  explicit Nkey(char kind) : kind_(kind - 'A') {
    crypto_sign_keypair(public_.data(), secret_.data());
  }

  std::string id() const {
    Octets bytes(1, kind_ << 3);
    bytes.insert(bytes.end(), public_.begin(), public_.end());
    return nkey_text(bytes);
  }
  std::string seed() const {
    Octets bytes(2 + crypto_sign_SEEDBYTES);
    bytes[0] = ('S' - 'A') << 3 | kind_ >> 2;
    bytes[1] = (kind_ & 3) << 6;
    crypto_sign_ed25519_sk_to_seed(&bytes[2], secret_.data());
    return nkey_text(bytes);
  }
  /// A JWT.
  std::string vouch_for(const Nkey& subject, const std::string& claims) const {
    const std::string text =
        base64_url(std::string(R"({"typ":"JWT","alg":"ed25519-nkey"})")) + "." +
        base64_url(fmt::format(R"({{"iss":"{}","sub":"{}","nats":{{"version":2,{}}}}})", id(),
                               subject.id(), claims));
    const Octets octets(text.begin(), text.end());
    std::array<unsigned char, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr, octets.data(), octets.size(), secret_.data());
    return text + "." + base64_url(signature);
  }

 private:
  int kind_;
  std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> public_{};
  std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret_{};
};

TEST(NatsQueue, SignsInWithACredentialsFile) {
  ASSERT_GE(sodium_init(), 0);
  const Nkey trusted('O');
  const Nkey system('A');
  const Nkey account('A');
  const Nkey user('U');
  const std::string unlimited = R"("subs":-1,"data":-1,"payload":-1)";
  const std::string account_claims =
      R"("type":"account","limits":{"conn":-1,"wildcards":true,"disk_storage":-1,"streams":-1,)"
      R"("consumer":-1,)" +
      unlimited + "}";
  const testing::Folder folder;
  folder.write("nats.conf",
               fmt::format("operator: \"{}\"\nsystem_account: {}\nresolver: MEMORY\n"
                           "resolver_preload: {{ {}: \"{}\", {}: \"{}\" }}\n",
                           trusted.vouch_for(trusted, R"("type":"operator")"), system.id(),
                           system.id(), trusted.vouch_for(system, R"("type":"account")"),
                           account.id(), trusted.vouch_for(account, account_claims)));
  folder.write("user.creds",
               fmt::format("-----BEGIN NATS USER JWT-----\n{}\n------END NATS USER JWT------\n\n"
                           "-----BEGIN USER NKEY SEED-----\n{}\n------END USER NKEY SEED------\n",
                           account.vouch_for(user, R"("type":"user",)" + unlimited), user.seed()));
  const testing::NatsServer server({"--config=" + (folder / "nats.conf").string()});

  EXPECT_THROW(connect_nats_queue({server.url()}), UserError);
  EXPECT_THROW(connect_nats_queue({server.url(), folder / "missing.creds"}), UserError);
  const auto queue = connect_nats_queue({server.url(), folder / "user.creds"});
  queue->open("a", std::chrono::minutes(1));
  queue->publish("a", "job");
  EXPECT_EQ(queue->subscribe("a")({}), "job");
}

}  // namespace
}  // namespace gavel
