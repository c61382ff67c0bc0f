# What the editor and the commands need, to decode assets, draw and write files.
find_package(CLI11 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg Multimedia)
find_package(ZLIB REQUIRED)
find_file(EMBERLINE_FONT NAMES Inter-Bold.otf Inter-Bold.ttf DejaVuSans-Bold.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts NO_CMAKE_FIND_ROOT_PATH
    PATH_SUFFIXES opentype/inter truetype/inter inter truetype/dejavu dejavu TTF OTF
    DOC "The built-in font for text" REQUIRED)
find_path(STB_HEADERS stb/stb_image.h REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi)

# Draco exports a different version of tinygltf, so the real one must be linked first.
pkg_check_modules(meshes REQUIRED IMPORTED_TARGET tinygltf assimp draco)
pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
pkg_check_modules(polygons REQUIRED IMPORTED_TARGET polyclipping glu)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
