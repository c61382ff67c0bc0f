#include "ui/window/editor.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QOperatingSystemVersion>
#include <QSurfaceFormat>

#include <ostream>

namespace ember::ui {

void prepareApplication() {
    QSurfaceFormat format;
    // Left to choose, Qt takes OpenGL ES for NVIDIA's driver on Wayland.
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setOrganizationName("emberline");
    QCoreApplication::setApplicationName("emberline");
    QGuiApplication::setDesktopFileName("emberline");
}

cli::ExitCode runEditor(char** argv, const std::string& scene, const cli::Console& console) {
    const std::array displayVariables{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"};

    // Qt knows the types of Windows and macOS, which always have a display, but not of Linux.
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Unknown &&
        std::ranges::all_of(displayVariables, qEnvironmentVariableIsEmpty)) {
        console.err << "emberline: the editor needs a display, and there is none. Commands such as "
                       "render work without one; see emberline --help.\n";
        return cli::ExitCode::Failure;
    }

    prepareApplication();
    int argumentCount = 1;
    QApplication application(argumentCount, argv);
    theme::apply(application);

    MainWindow window;
    const Result<> opened = scene.empty() ? window.openStartupScene()
                                          : window.files().open(QString::fromStdString(scene));
    window.show();
    if (opened) {
        window.playback().setPlaying(true);
    } else {
        console.err << opened.error().describe() << '\n';
        showError(&window, QObject::tr("The scene could not be opened."),
                  opened.error().describe());
    }
    QTimer::singleShot(0, &window, [&] { window.files().offerRecovery(); });
    return QApplication::exec() == 0 ? cli::ExitCode::Success : cli::ExitCode::Failure;
}

} // namespace ember::ui
