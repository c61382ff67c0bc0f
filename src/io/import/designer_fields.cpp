#include "io/import/designer_fields.h"

#include "core/text.h"
#include "io/assets/image_file.h"
#include "io/json/json_node.h"

#include <QXmlStreamReader>
#include <fmt/format.h>
#include <plist/plist.h>
#include <zlib.h>

namespace ember::io {
namespace {

/// Far beyond any real effect, and well within what a scene can hold.
constexpr double maxDesignerNumber = 200'000;
constexpr std::size_t maxEmbeddedTextureBytes = std::size_t{256} << 20U;

/// The plist key that corresponds to one attribute of a pex element.
std::string plistKeyFor(const QString& element, const QString& attribute) {
    if (element.compare("texture", Qt::CaseInsensitive) == 0)
        return attribute.compare("data", Qt::CaseInsensitive) == 0 ? "textureImageData"
                                                                   : "textureFileName";
    return (attribute.compare("value", Qt::CaseInsensitive) == 0 ? element : element + attribute)
        .toStdString();
}

/// Whether data starts with a gzip or a zlib header.
bool isDeflated(const QByteArray& data) {
    const auto byteAt = [&](qsizetype at) {
        return at < data.size() ? static_cast<std::uint8_t>(data[at]) : 0;
    };
    return data.startsWith("\x1f\x8b") ||
           (byteAt(0) % 16 == Z_DEFLATED && (256 * byteAt(0) + byteAt(1)) % 31 == 0);
}

/// Returns nothing if the plist is damaged.
std::optional<std::string> xmlFromBinaryPlist(const std::string& bytes) {
    plist_t root = nullptr;
    plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &root);
    const std::unique_ptr<void, void (*)(plist_t)> owner(root, plist_free);
    char* text = nullptr;
    std::uint32_t length = 0;
    if (root)
        plist_to_xml(root, &text, &length);
    const std::unique_ptr<char, void (*)(void*)> textOwner(text, std::free);
    return text ? std::optional(std::string(text, length)) : std::nullopt;
}

Result<std::string> inflateTexture(QByteArray compressed) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(compressed.data());
    stream.avail_in = static_cast<uInt>(compressed.size());
    constexpr int anyHeader = 32;
    int status = inflateInit2(&stream, MAX_WBITS + anyHeader);

    std::string bytes;
    std::array<char, 1U << 16U> block{};
    while (status == Z_OK && bytes.size() <= maxEmbeddedTextureBytes) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        status = inflate(&stream, Z_NO_FLUSH);
        bytes.append(block.data(), block.size() - stream.avail_out);
    }
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return bytes;
    return Error{
        {}, {}, status == Z_OK ? "unpacks to more than 256 MiB" : "is damaged or cut short"};
}

} // namespace

Result<DesignerFields> DesignerFields::parse(const std::string& bytes) {
    if (bytes.starts_with("bplist")) {
        const std::optional<std::string> xml = xmlFromBinaryPlist(bytes);
        Result<DesignerFields> fields =
            xml ? parse(*xml) : Error{{}, {}, "this binary property list is damaged or cut short"};
        if (fields)
            fields->hasLineNumbers_ = false;
        return fields;
    }

    // XML allows nothing before its declaration, but editors leave blank lines there.
    const std::size_t start = std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size());
    const auto skipped = std::count(bytes.begin(), bytes.begin() + static_cast<long>(start), '\n');
    QXmlStreamReader xml(QByteArray::fromStdString(bytes.substr(start)));
    DesignerFields fields;
    const auto add = [&](const std::string& spelling, const QString& value) {
        fields.entries_[lowercase(spelling)] = {spelling, value.trimmed().toStdString(),
                                                xml.lineNumber() + skipped};
    };

    xml.readNextStartElement();
    fields.isPex_ = xml.name().compare(QLatin1String("plist"), Qt::CaseInsensitive) != 0;
    if (!fields.isPex_)
        xml.readNextStartElement();
    std::string key;
    while (xml.readNextStartElement()) {
        const QString element = xml.name().toString();
        for (const QXmlStreamAttribute& attribute :
             fields.isPex_ ? xml.attributes() : QXmlStreamAttributes())
            add(plistKeyFor(element, attribute.name().toString()), attribute.value().toString());

        const QString content = xml.readElementText(QXmlStreamReader::SkipChildElements);
        if (element == "key")
            key = content.trimmed().toStdString();
        else if (!fields.isPex_)
            add(key, element == "true" ? "1" : content);
    }
    if (xml.hasError())
        return Error{{},
                     fmt::format("line {}", xml.lineNumber() + skipped),
                     "not well-formed XML: " + xml.errorString().toStdString()};
    if (!fields.entries_.contains("maxparticles"))
        return Error{{}, {}, "this is not a particle emitter: it has no maxParticles"};
    return fields;
}

std::optional<double> DesignerFields::findNumber(const std::string& name) {
    std::string written = text(name);
    if (written.empty())
        return std::nullopt;

    std::replace(written.begin(), written.end(), ',', '.');
    const std::optional<double> value = parseNumber(written);
    if (!value || std::abs(*value) > maxDesignerNumber)
        fail(name, fmt::format("must be a number within ±{}, but is {}", maxDesignerNumber,
                               inQuotes(text(name))));
    return value;
}

std::string DesignerFields::text(const std::string& name) {
    const auto found = entries_.find(name);
    if (found == entries_.end())
        return {};
    found->second.used = true;
    return found->second.value;
}

void DesignerFields::fail(const std::string& name, const std::string& cause) const {
    const Entry& entry = entries_.at(name);
    throw ReadException({{},
                         hasLineNumbers_ ? fmt::format("line {}", entry.line) : "",
                         entry.spelling + ' ' + cause});
}

std::vector<std::string> DesignerFields::unusedFields() const {
    std::vector<std::string> names;
    for (const auto& [name, entry] : entries_) {
        if (!entry.used && !entry.value.empty() && parseNumber(entry.value) != 0)
            names.push_back(inQuotes(entry.spelling));
    }
    return names;
}

Result<image::Image> decodeEmbeddedTexture(const std::string& base64) {
    const QByteArray compressed = QByteArray::fromBase64(QByteArray::fromStdString(base64));
    const Result<std::string> bytes =
        isDeflated(compressed) ? inflateTexture(compressed) : compressed.toStdString();
    return bytes ? decodeImage(*bytes) : bytes.error();
}

} // namespace ember::io
