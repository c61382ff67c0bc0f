#pragma once

#include "algo/image/image.h"
#include "core/result.h"

#include <map>

namespace ember::io {

/// The fields of a Particle Designer file. Both `.plist` and `.pex` fields are looked up by their
/// plist key, in lower case.
class DesignerFields {
public:
    static Result<DesignerFields> parse(const std::string& bytes);

    bool isPex() const { return isPex_; }

    /// These mark the field as used. A missing `number` is 0; an invalid one throws
    /// `ReadException`.
    std::optional<double> findNumber(const std::string& name);
    double number(const std::string& name) { return findNumber(name).value_or(0); }
    std::string text(const std::string& name);

    /// Throws `ReadException` with the field's line number.
    [[noreturn]] void fail(const std::string& name, const std::string& cause) const;

    /// The names of the fields never read, as the file spells them. Zero and empty fields are
    /// omitted.
    std::vector<std::string> unusedFields() const;

private:
    struct Entry {
        std::string spelling;
        std::string value;
        std::int64_t line;
        bool used = false;
    };

    std::map<std::string, Entry> entries_;
    bool isPex_ = false;
    bool hasLineNumbers_ = true;
};

/// Decodes a Base64 image that may be compressed with gzip or zlib.
Result<image::Image> decodeEmbeddedTexture(const std::string& base64);

} // namespace ember::io
