#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "judge/base/embedded.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/words.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming): SQLiteCpp's own.
class Database;
class Statement;
}  // namespace SQLite

namespace gavel {

using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string>;
using SqlRow = std::vector<SqlValue>;

/// Whole numbers, moments and durations are integers, and enumerations are words.
template <typename Value>
SqlValue to_sql(const Value& value) {
  if constexpr (requires { value.has_value(); }) {
    return value ? to_sql(*value) : SqlValue();
  } else if constexpr (std::is_same_v<Value, Moment>) {
    return to_sql(value.time_since_epoch());
  } else if constexpr (requires { value.count(); }) {
    return to_sql(value.count());
  } else if constexpr (std::is_enum_v<Value>) {
    return std::string(word_for(value));
  } else if constexpr (std::is_integral_v<Value>) {
    return static_cast<std::int64_t>(value);
  } else {
    return value;
  }
}

/// Reads a value back from a column. NULL leaves the target as it is.
template <typename Value>
void from_sql(const SqlValue& stored, Value& value) {
  if (std::holds_alternative<std::monostate>(stored)) return;
  if constexpr (requires { value.has_value(); }) {
    from_sql(stored, value.emplace());
  } else if constexpr (std::is_same_v<Value, Moment>) {
    value = Moment(Millis(std::get<std::int64_t>(stored)));
  } else if constexpr (std::is_enum_v<Value>) {
    value = parse_word<Value>(std::get<std::string>(stored)).value();
  } else if constexpr (std::is_integral_v<Value> || requires { value.count(); }) {
    value = static_cast<Value>(std::get<std::int64_t>(stored));
  } else {
    value = std::get<Value>(stored);
  }
}

/// Reads a row's columns, in order.
template <typename... Values>
void read_row(const SqlRow& row, Values&... values) {
  std::size_t column = 0;
  (from_sql(row.at(column++), values), ...);
}

/// Takes a record's list of fields, `describe(Columns&, Record&)`, as the columns of a row. It
/// gathers their names and values, or sets the fields from `source`.
class Columns {
 public:
  explicit Columns(const SqlRow* source = nullptr) : source_(source) {}

  template <typename Value>
  void operator()(const char* name, Value& value) {
    if (source_ != nullptr) return from_sql(source_->at(read_++), value);
    add(name, value);
  }
  /// A program's whole output is not stored.
  void operator()(const char* /*name*/, std::optional<Blob>& /*output*/) {}
  /// Only the class report asks what other comparisons say.
  void operator()(const char* /*name*/, std::optional<std::vector<std::string>>& /*names*/) {}
  /// The id of another row, where 0 is stored as NULL.
  void reference(const char* name, Id& id) {
    if (source_ != nullptr) return (*this)(name, id);
    add(name, id == 0 ? std::nullopt : std::optional(id));
  }

  template <typename Value>
  Columns& add(const char* name, const Value& value) {
    names.emplace_back(name);
    values.push_back(to_sql(value));
    return *this;
  }
  /// Adds the record's fields.
  template <typename Record>
  Columns& with(Record record) {
    describe(*this, record);
    return *this;
  }

  std::vector<std::string> names;
  SqlRow values;

 private:
  const SqlRow* source_;
  std::size_t read_ = 0;
};

/// The files of migrations/, in the order of their numbers. A released one never changes.
std::span<const EmbeddedFile> store_migrations();

/// One connection, which keeps its statements prepared. For one thread at a time. Faults are
/// HostErrors: Unavailable if the disk is to blame.
class Database {
 public:
  explicit Database(const fs::path& file);
  ~Database();

  /// Runs a statement with a value for each '?', and returns its rows.
  template <typename... Values>
  std::vector<SqlRow> run(const std::string& sql, const Values&... values) {
    return run_with(sql, {to_sql(values)...});
  }
  std::vector<SqlRow> run_with(const std::string& sql, const SqlRow& values);

  /// Inserts a row. If `key` names columns, a row that has the same values there is updated.
  void put(const std::string& table, const Columns& columns, const std::string& key = "");

  /// The records in a table. `from` is the statement after FROM, with a value for each '?'.
  template <typename Record, typename... Values>
  std::vector<Record> select(const std::string& from, const Values&... values) {
    return select_with<Record>(from, {to_sql(values)...});
  }
  template <typename Record>
  std::vector<Record> select_with(const std::string& from, const SqlRow& values) {
    static const std::string start = "SELECT " + joined(Columns().with(Record()).names, ", ");
    std::vector<Record> records;
    for_each_row(start + " FROM " + from, values, [&](const SqlRow& row) {
      Columns columns(&row);
      describe(columns, records.emplace_back());
    });
    return records;
  }

  /// Commits what `work` does, or nothing if it throws.
  void transaction(Durability durability, const std::function<void()>& work);

  /// How many migrations have run.
  std::size_t schema_version();
  /// Runs the migrations that have not run yet, each in a transaction. Throws UserError if more
  /// have run than there are.
  void migrate(std::span<const EmbeddedFile> migrations);

 private:
  void for_each_row(const std::string& sql, const SqlRow& values,
                    const std::function<void(const SqlRow&)>& visit);
  void run_script(const std::string& sql);

  fs::path file_;
  std::unique_ptr<SQLite::Database> connection_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> statements_;
  std::optional<Durability> durability_;
};

}  // namespace gavel
