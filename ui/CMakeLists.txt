add_layer(ember_ui
    FOLDERS audio drivers export files footage inspector library manual outliner over_life posing
        session states test_drive theme timeline viewport widgets window
    USES ember_cli ember_playing Qt6::Widgets Qt6::OpenGLWidgets Qt6::Svg Qt6::Multimedia
    PRECOMPILE <QApplication> <QBoxLayout> <QLabel> <QMenu> <QMouseEvent> <QPainter> <QToolButton>)
set_target_properties(ember_ui PROPERTIES AUTOMOC ON)
target_include_directories(ember_ui PUBLIC ${PROJECT_SOURCE_DIR})

file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*)
qt_add_resources(ember_ui assets PREFIX / BASE ${PROJECT_SOURCE_DIR}/assets FILES ${assets})

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(ember_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})

function(add_program name)
    add_executable(${name} ${ARGN} main.cpp)
    target_link_libraries(${name} PRIVATE ember_allocator ember_ui)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# A Windows program either opens a console or cannot write to one, so there is one of each.
add_program(emberline WIN32)
if(WIN32)
    add_program(emberline-cli)
else()
    add_executable(emberline-cli ALIAS emberline)
endif()
