#include "ui/theme/theme.h"
#include "ui/window/editor.h"

#include <QApplication>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    ember::ui::prepareApplication();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication application(argc, argv);
    ember::ui::theme::apply(application);

    // The tests must neither read nor change the settings of whoever runs them.
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", settings.filePath("data").toUtf8());
    qputenv("MESA_SHADER_CACHE_DIR",
            QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toUtf8());
    qputenv("XDG_CACHE_HOME", settings.filePath("cache").toUtf8());
    return RUN_ALL_TESTS();
}
