#include "model/value_codecs.h"

#include <algorithm>

namespace ember::model::table {

std::size_t optionIndexOf(const Property& choice, const Value& value) {
    return std::ranges::find(choice.options, value.as<std::string>()) - choice.options.begin();
}

Value optionAt(const Property& choice, std::size_t index) {
    return choice.options.at(index);
}

Value readFields(const Property& group, const void* stored) {
    Values values;
    values.reserve(group.fields.size());
    for (const Property& field : group.fields)
        values.push_back(field.get(stored));
    return values;
}

void writeFields(const Properties& fields, void* stored, const Value& value) {
    for (std::size_t i = 0; i < fields.size(); ++i)
        fields[i].set(stored, value.as<Values>()[i]);
}

} // namespace ember::model::table
