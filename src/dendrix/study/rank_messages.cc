#include "dendrix/study/rank_messages.internal.h"

namespace dendrix {

std::string RankTask::encode() const {
  return to_json(Value::Table{{"settings", settings},
                              {"study_folder", study_folder.string()},
                              {"point", request.point.to_value()},
                              {"folder", std::filesystem::absolute(request.folder).string()},
                              {"steps", Value::list_of(steps)}});
}

RankTask RankTask::decode(std::string_view bytes) {
  const Value task = parse_json(bytes);
  return {task.at("settings"),
          task.at("study_folder").text(),
          {Point::from_value(task.at("point")), task.at("folder").text()},
          read_wholes("steps", task.at("steps"), 0, kMaxSteps)};
}

// A line of JSON, and then the fields' values as they lie in memory.
std::string RankReply::encode() const {
  Value::List fields;
  std::string values;
  for (const auto& [key, field] : run.fields) {
    fields.emplace_back(Value::Table{{"name", key.first},
                                     {"step", key.second},
                                     {"grid", Value::list_of(field.grid().extents())}});
    values.append(reinterpret_cast<const char*>(field.data()), field.size() * sizeof(float));
  }
  const Value head = Value::Table{{"failure", run.failure ? *run.failure : Value()},
                                  {"error", error},
                                  {"cpu_seconds", cpu_seconds},
                                  {"fields", fields}};
  return to_json(head) + '\n' + values;
}

RankReply RankReply::decode(std::string_view bytes) {
  constexpr int kMostNodes = std::numeric_limits<int>::max();
  std::size_t offset = bytes.find('\n') + 1;
  const Value head = parse_json(bytes.substr(0, offset));
  RankReply reply{{}, head.at("error").text(), head.at("cpu_seconds").number()};
  if (!head.at("failure").is_null()) reply.run.fail(head.at("failure").text());
  for (const Value& item : head.at("fields").list()) {
    const std::vector<int> sides = read_wholes("grid", item.at("grid"), 1, kMostNodes);
    if (sides.size() != 3 ||
        1.0 * sizeof(float) * sides[0] * sides[1] * sides[2] > bytes.size() - offset) {
      throw Error("a rank's reply is cut short");
    }
    Field field(Grid{sides[0], sides[1], sides[2]});
    offset +=
        bytes.copy(reinterpret_cast<char*>(field.data()), field.size() * sizeof(float), offset);
    reply.run.fields[{item.at("name").text(), item.at("step").whole()}] = std::move(field);
  }
  return reply;
}

}  // namespace dendrix
