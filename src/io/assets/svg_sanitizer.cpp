#include "io/assets/svg_sanitizer.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>
#include <fmt/format.h>

#include <map>

namespace ember::io {
namespace {

constexpr int maxSvgDepth = 100;
constexpr int maxSvgElements = 50'000;

QString svgElementNameOf(const QXmlStreamReader& reader) {
    const QString name = reader.qualifiedName().toString();
    return name.startsWith("svg:") ? name.mid(4) : name;
}

/// Empty if a path's data is well formed. Qt would draw as much as it understood, and say nothing.
QString findPathDataFault(const QString& data) {
    static const QRegularExpression foreign(R"([^\s\d.,+\-eEMmZzLlHhVvCcSsQqTtAa])");
    if (const QRegularExpressionMatch match = foreign.match(data); match.hasMatch())
        return QString("A path's data has the character \"%1\".").arg(match.captured());
    const QString start = data.trimmed().left(1).toLower();
    return start.isEmpty() || start == "m" ? QString() : "A path's data does not start with M.";
}

/// Writes the start of an element, unless it is to be left out.
bool copySvgElement(QXmlStreamReader& reader, QXmlStreamWriter& writer, bool isRoot,
                    std::set<std::string>& omissions) {
    static const QStringList kept{
        "g",       "defs", "use",      "style",   "path",           "rect",           "circle",
        "ellipse", "line", "polyline", "polygon", "linearGradient", "radialGradient", "stop"};
    static const QStringList groups{"a", "switch"};
    static const std::map<QString, const char*> named{
        {"text", "text"},        {"flowRoot", "text"},
        {"image", "images"},     {"clipPath", "clipping paths"},
        {"mask", "masks"},       {"filter", "filters"},
        {"pattern", "patterns"}, {"marker", "markers"},
        {"symbol", "symbols"},   {"svg", "nested drawings"}};

    const QString name = svgElementNameOf(reader);
    if (!isRoot && !kept.contains(name) && !groups.contains(name)) {
        if (const auto omitted = named.find(name); omitted != named.end())
            omissions.insert(omitted->second);
        return false;
    }

    writer.writeStartElement(groups.contains(name) ? "g" : name);
    if (isRoot)
        writer.writeAttribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        const QString key = attribute.qualifiedName().toString();
        const QString value = attribute.value().toString();
        if (key == "href" || key.endsWith(":href")) {
            if (value.startsWith('#') &&
                key == (reader.attributes().hasAttribute("href") ? "href" : key))
                writer.writeAttribute("xlink:href", value);
        } else if (!key.contains(':') && key != "xmlns") {
            if (const QString fault = key == "d" ? findPathDataFault(value) : QString();
                !fault.isEmpty())
                reader.raiseError(fault);
            writer.writeAttribute(key, value);
        }
    }
    return true;
}

} // namespace

Result<SanitizedSvg> sanitizeSvg(const std::string& bytes) {
    SanitizedSvg svg;
    QXmlStreamReader reader(QByteArray::fromStdString(bytes));
    reader.setNamespaceProcessing(false);
    QXmlStreamWriter writer(&svg.xml);
    int depth = 0;
    int elementCount = 0;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement()) {
            if (depth == 0 && svgElementNameOf(reader) != "svg")
                reader.raiseError("Its root element is not <svg>.");
            else if (depth == maxSvgDepth || ++elementCount > maxSvgElements)
                reader.raiseError(
                    QString("It has more than %1 elements, or nests them more than %2 deep.")
                        .arg(maxSvgElements)
                        .arg(maxSvgDepth));
            else if (copySvgElement(reader, writer, depth == 0, svg.omissions))
                ++depth;
            else
                reader.skipCurrentElement();
        } else if (reader.isEndElement()) {
            writer.writeEndElement();
            --depth;
        } else if (reader.isCharacters()) {
            writer.writeCharacters(reader.text().toString());
        }
    }
    if (reader.hasError())
        return Error{{},
                     fmt::format("line {}, column {}", reader.lineNumber(), reader.columnNumber()),
                     "is not a readable SVG file: " +
                         reader.errorString().remove(QRegularExpression("\\.$")).toStdString()};
    return svg;
}

} // namespace ember::io
