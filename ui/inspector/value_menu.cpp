#include "ui/inspector/value_menu.h"

#include "io/scene/value_text.h"
#include "ui/files/scene_locations.h"
#include "ui/widgets/common_widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSaveFile>
#include <QUrl>

namespace ember::ui {
namespace {

/// Values with the same noun can be exchanged. It is empty if the property's cannot.
QString transferNounOf(const model::Property& property) {
    if (property.type == model::ValueType::Curve)
        return "curve";
    if (property.type == model::ValueType::ColorGradient)
        return "gradient";
    return property.type == model::ValueType::Group && property.key == "material" ? "material" : "";
}

QByteArray valueAsJson(const PropertyBinding& binding) {
    return QByteArray::fromStdString(io::valueToText(binding.value(), binding.property()));
}

void setValueFromJson(const PropertyBinding& binding, const QByteArray& text,
                      const QString& origin) {
    const Result<model::Value> value = io::valueFromText(text.toStdString(), binding.property());
    if (value)
        binding.set(*value);
    else
        Q_EMIT binding.session().statusMessage(
            QObject::tr("The value in %1 cannot be used here: %2")
                .arg(origin, QString::fromStdString(value.error().describe())));
}

void saveNamedValue(const PropertyBinding& binding, const QDir& folder, QWidget* parent) {
    const QString name =
        QInputDialog::getText(parent, QObject::tr("Save for other scenes"), QObject::tr("Name"))
            .trimmed();
    if (name.isEmpty())
        return;

    QSaveFile file(folder.filePath(QUrl::toPercentEncoding(name, " ", ".") + ".json"));
    QMessageBox replace(QMessageBox::NoIcon, "Emberline",
                        QObject::tr("Replace the saved “%1”?").arg(name),
                        QMessageBox::Yes | QMessageBox::Cancel, parent);
    replace.setTextFormat(Qt::PlainText);
    if (QFile::exists(file.fileName()) && replace.exec() != QMessageBox::Yes)
        return;
    if (!folder.mkpath(".") || !file.open(QFile::WriteOnly) ||
        file.write(valueAsJson(binding)) < 0 || !file.commit())
        showError(parent, QObject::tr("It could not be saved."),
                  (file.fileName() + ": " + file.errorString()).toStdString());
}

} // namespace

void addValueTransferActions(QMenu& menu, const PropertyBinding& binding) {
    const QString noun = transferNounOf(binding.property());
    if (noun.isEmpty())
        return;

    const QString mimeType = "application/x-emberline-" + noun;
    menu.addAction(QObject::tr("Copy %1").arg(noun), [=] {
        auto* copied = new QMimeData;
        copied->setData(mimeType, valueAsJson(binding));
        QApplication::clipboard()->setMimeData(copied);
    });
    const QMimeData* clipboard = QApplication::clipboard()->mimeData();
    const QByteArray pasted = clipboard ? clipboard->data(mimeType) : QByteArray();
    menu.addAction(QObject::tr("Paste %1").arg(noun),
                   [=] { setValueFromJson(binding, pasted, QObject::tr("the clipboard")); })
        ->setEnabled(!pasted.isEmpty());

    const QDir folder(userDataFolder(noun + 's'));
    menu.addAction(QObject::tr("Save %1 as…").arg(noun),
                   [=, parent = menu.parentWidget()] { saveNamedValue(binding, folder, parent); });
    QMenu* saved = menu.addMenu(QObject::tr("Saved %1s").arg(noun));
    for (const QFileInfo& info : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        saved->addAction(
            escapeMenuText(
                QUrl::fromPercentEncoding(info.completeBaseName().toUtf8()).toStdString()),
            [=] {
                QFile file(info.filePath());
                setValueFromJson(binding,
                                 file.open(QFile::ReadOnly) ? file.readAll() : QByteArray(),
                                 info.filePath());
            });
    }
    saved->setEnabled(!saved->isEmpty());
    menu.addSeparator();
}

QWidget* makeValueTransferButton(const PropertyBinding& binding) {
    if (binding.property().type != model::ValueType::Group ||
        transferNounOf(binding.property()).isEmpty())
        return nullptr;

    QPushButton* button = textButton(QObject::tr("Copy, paste or save…"));
    button->setObjectName("transfer:" + QString::fromStdString(binding.propertyPath().path()));
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        auto* menu = new QMenu(button->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addValueTransferActions(*menu, binding);
        menu->addAction(QObject::tr("Reset to default"), [=] { binding.reset(); });
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

} // namespace ember::ui
