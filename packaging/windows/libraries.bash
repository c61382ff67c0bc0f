# How scripts/build-windows-libraries builds each library. A function runs in an empty folder.
# Libraries under the LGPL are DLLs, so that users can replace them. Most others are archives.
# shellcheck shell=bash disable=SC2034,SC2154 # That script sets and reads the variables.

# Each comes after those that it needs.
libraries=(qt_base zlib qt_svg qt_image_formats qt_multimedia headers fmt highway tbb lua
    epoxy glu freetype harfbuzz fribidi exif plist deflate clipper meshoptimizer draco tinygltf
    minizip assimp imath openexr ogg vorbis flac opus mpg123 lame sndfile lz4 blosc openvdb bullet voro
    recast opencv ceres)

# The tests need these too. The package has none of them.
test_libraries=(googletest rapidcheck x264 vpx webp zimg ffmpeg)

# The system's Qt, of the same version, supplies moc and rcc.
with_qt() {
    with_cmake -DBUILD_SHARED_LIBS=ON -DQT_HOST_PATH=/usr -DQT_BUILD_{EXAMPLES,TESTS}=OFF \
        -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(gcc -dumpmachine)/cmake" \
        -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DFEATURE_pkg_config=OFF "$@"
}

# Debian removes wintab.h, so a pen arrives as a mouse. The editor uses none of the other features.
build_qt_base() {
    unpack qt6-base
    # Without Direct2D, Qt has no DirectWrite font database, which is not its default anyway.
    sed -i 's/QT_CONFIG(directwrite3)/0/' source/src/plugins/platforms/windows/qwindowsintegration.cpp
    with_qt -DINPUT_opengl=desktop -DFEATURE_tabletevent=OFF \
        -DFEATURE_{sql,dbus,printsupport,xml,vulkan,pdf,textodfwriter,tuiotouch,direct2d,direct2d1_1}=OFF \
        -DFEATURE_{ssl,schannel,http,gssapi,sspi,networkdiskcache,networklistmanager,dnslookup}=OFF \
        -DFEATURE_{mdiarea,wizard,calendarwidget,datetimeedit,lcdnumber,dial,columnview,undoview}=OFF \
        -DFEATURE_{androiddeployqt,windeployqt}=OFF \
        -DFEATURE_system_{zlib,png,jpeg,freetype,harfbuzz,pcre2,doubleconversion,libb2,textmarkdownreader}=OFF
}

# Debian 13's version, fitted to this Qt. It would draw a translucent group as an image, of which
# an SVG shape can take no outline.
build_qt_svg() {
    unpack qt6-svg trixie
    sed -i "s/6\.8\.[0-9]*/$(/usr/lib/qt6/bin/qmake -query QT_VERSION)/" source/.cmake.conf
    sed -i '/qt_internal_project_setup/d' source/CMakeLists.txt
    # shellcheck disable=SC2016 # It is Perl.
    echo '%modules = ("QtSvg" => "$basedir/src/svg");' >source/sync.profile
    sed -i 's/^qt_internal_add_module(Svg$/& GENERATE_CPP_EXPORTS/' source/src/svg/CMakeLists.txt
    sed -i '/svgwidgets/d' source/src/CMakeLists.txt
    sed -i 's/&& requiresGroupRendering()/\&\& false/' source/src/svg/qsvgnode.cpp
    with_qt -DCMAKE_CXX_STANDARD_LIBRARIES="$prefix/lib/libz.a"
}

build_qt_image_formats() {
    unpack qt6-imageformats
    with_qt -DFEATURE_system_{tiff,webp}=OFF -DFEATURE_{jasper,mng}=OFF \
        -DCMAKE_CXX_STANDARD_LIBRARIES="$prefix/lib/libz.a"
}

# Only its audio output is used, so its video shaders and its plug-ins are left out. It spells
# Windows' headers and libraries with capitals, and MinGW's files have none.
build_qt_multimedia() {
    unpack qt6-multimedia
    printf 'function(qt_internal_add_shaders)\nendfunction()\n' >no_shaders.cmake
    sed -i '/COMPONENTS ShaderTools/d' source/src/multimedia/CMakeLists.txt
    sed -i 's/ AND WMF_FOUND AND QT_FEATURE_wmsdk//' source/src/multimedia/configure.cmake
    sed -Ei 's/^#include <[A-Za-z]+\.h>/\L&/' source/src/multimedia/windows/*.{cpp,h}
    sed -i '/Q_INIT_RESOURCE(shaders)/d' source/src/multimedia/video/qvideoframeformat.cpp
    sed -i '/add_subdirectory(plugins)/d; /add_subdirectory(multimediawidgets)/d' source/src/CMakeLists.txt
    with_qt -DCMAKE_PROJECT_INCLUDE="$PWD/no_shaders.cmake" -DFEATURE_{ffmpeg,spatialaudio}=OFF \
        -DFEATURE_wmf=ON
}

# These are headers and nothing else, so the installed ones serve.
build_headers() {
    for package in libcli11-dev libeigen3-dev libfast-float-dev libglm-dev libstb-dev libutfcpp-dev \
        nlohmann-json3-dev; do
        dpkg-query --listfiles "$package" | sed -nE 's,^/usr/(include/|.*cmake/),\1,p' |
            tar -C /usr -c --no-recursion -T - | tar -C "$prefix" -x
        install -Dm644 "/usr/share/doc/$package/copyright" "$prefix/licenses/$package.txt"
    done
    ln -sfn /usr/include/boost "$prefix/include/boost"
    install -Dm644 /usr/share/doc/libboost-dev/copyright "$prefix/licenses/boost.txt"
}

build_zlib() {
    unpack zlib
    (cd source && CHOST=$host CC=$cc ./configure --static --prefix="$prefix" && make libz.a install)
}

build_fmt() {
    unpack fmtlib
    with_cmake -DFMT_{DOC,TEST}=OFF
}

build_highway() {
    unpack highway
    with_cmake -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
}

build_tbb() {
    unpack onetbb
    with_cmake -DBUILD_SHARED_LIBS=ON -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF \
        -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
}

# As C++, so that its errors are exceptions.
build_lua() {
    unpack lua5.4
    rm -f source/src/{lua,luac}.c
    printf '#define LUA_DEB_HOST_MULTIARCH "%s"\n' "$host" >source/src/lua5.4-deb-multiarch.h
    archive lua5.4-c++ "$cxx -x c++ -DLUA_COMPAT_5_3" source/src/*.c
    install -Dm644 -t "$prefix/include" source/src/{lua,luaconf,lualib,lauxlib,lua5.4-deb-multiarch}.h
}

build_epoxy() {
    unpack libepoxy trixie
    with_meson -Dtests=false -Degl=no -Dglx=no -Dx11=false
}

# Mesa's tessellator, as on Linux. Windows' own may cut other triangles.
build_glu() {
    unpack libglu
    sed -i 's/__declspec(dll[a-z]*)//' source/include/GL/glu.h
    archive glu "$cc -DLIBRARYBUILD -include windows.h -Isource/include -Isource/src/include" \
        source/src/libtess/{dict,geom,memalloc,mesh,normal,priorityq,render,sweep,tess,tessmono}.c
    install -Dm644 -t "$prefix/include/GL" source/include/GL/glu.h
}

build_freetype() {
    unpack freetype
    with_cmake -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG}=ON
}

build_harfbuzz() {
    unpack harfbuzz
    with_meson -Dfreetype=enabled \
        -D{cairo,chafa,docs,glib,gobject,icu,introspection,tests}=disabled
}

build_fribidi() {
    unpack fribidi
    with_meson --default-library=shared -Ddocs=false
}

build_exif() {
    unpack libexif
    autoreconf -fi source
    with_configure --enable-shared --disable-{static,docs,nls}
}

build_plist() {
    unpack libplist
    autoreconf -fi source
    with_configure --enable-shared --disable-static --without-{cython,tests}
}

build_deflate() {
    unpack libdeflate
    archive libdeflate "$cc -Isource" source/lib/{,x86/}*.c
    install -Dm644 -t "$prefix/include" source/libdeflate.h
}

build_clipper() {
    unpack libpolyclipping
    archive polyclipping "$cxx" source/cpp/clipper.cpp
    install -Dm644 -t "$prefix/include" source/cpp/clipper.hpp
}

build_meshoptimizer() {
    unpack meshoptimizer
    with_cmake
}

build_draco() {
    unpack draco
    with_cmake -DDRACO_{JS_GLUE,TESTS}=OFF
}

build_tinygltf() {
    unpack tinygltf
    archive tinygltf "$cxx -DSTB_IMAGE_STATIC -I$prefix/include -I$prefix/include/stb" source/tiny_gltf.cc
    install -Dm644 -t "$prefix/include" source/tiny_gltf.h
}

build_minizip() {
    unpack zlib
    archive minizip "$cc -I$prefix/include" source/contrib/minizip/{ioapi,unzip}.c
    install -Dm644 -t "$prefix/include" source/contrib/minizip/{ioapi,unzip}.h
}

# The editor reads OBJ, PLY and FBX with it. The tests also read glTF, and write what they read.
build_assimp() {
    unpack assimp
    CXXFLAGS+=" -I$prefix/include -I$prefix/include/stb -I$prefix/include/utf8cpp" with_cmake \
        -DASSIMP_{BUILD_TESTS,BUILD_ASSIMP_TOOLS,BUILD_ZLIB,WARNINGS_AS_ERRORS}=OFF \
        -DASSIMP_BUILD_ALL_{IMPORTERS,EXPORTERS}_BY_DEFAULT=OFF \
        -DASSIMP_BUILD_{OBJ,PLY,FBX,GLTF}_{IMPORTER,EXPORTER}=ON
    echo "Requires.private: minizip zlib" >>"$prefix/lib/pkgconfig/assimp.pc"
    # Only its IFC importer uses this older Clipper, whose names would clash with the editor's.
    "$host-ar" ds "$prefix/lib/libassimp.a" clipper.cpp.obj
}

build_imath() {
    unpack imath
    with_cmake
}

build_openexr() {
    unpack openexr
    with_cmake -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF
}

build_ogg() {
    unpack libogg
    with_cmake -DINSTALL_DOCS=OFF
}

build_vorbis() {
    unpack libvorbis
    with_cmake
}

build_flac() {
    unpack flac
    with_cmake -DBUILD_{CXXLIBS,DOCS,EXAMPLES,PROGRAMS}=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_{FORTIFY_SOURCE,STACK_PROTECTOR}=OFF
}

build_opus() {
    unpack opus
    with_configure --disable-{doc,extra-programs,stack-protector,hardening,intrinsics,rtcd}
}

build_mpg123() {
    unpack mpg123 trixie
    with_configure --disable-components --enable-libmpg123 --with-cpu=generic_fpu
}

# libsndfile reads MP3 only if it can write it too.
build_lame() {
    unpack lame
    with_configure --disable-{decoder,frontend,gtktest}
}

build_sndfile() {
    unpack libsndfile
    CFLAGS+=" -DFLAC__NO_DLL" with_cmake -DBUILD_SHARED_LIBS=ON -DBUILD_{EXAMPLES,PROGRAMS}=OFF \
        -DENABLE_CPACK=OFF -DCMAKE_C_STANDARD_LIBRARIES="-lshlwapi -lssp"
}

build_lz4() {
    unpack lz4
    archive liblz4 "$cc" source/lib/{lz4,lz4hc}.c
    install -Dm644 -t "$prefix/include" source/lib/{lz4,lz4hc}.h
}

build_blosc() {
    unpack c-blosc
    CFLAGS+=" -mxsave" with_cmake -DBUILD_{BENCHMARKS,FUZZERS,SHARED,TESTS}=OFF -DDEACTIVATE_{AVX2,ZLIB,ZSTD}=ON \
        -DPREFER_EXTERNAL_LZ4=ON -DLZ4_LIBRARY="$prefix/lib/liblz4.a"
    echo "Requires.private: liblz4" >>"$prefix/lib/pkgconfig/blosc.pc"
}

build_openvdb() {
    unpack openvdb trixie
    sed -i 's/Boost::disable_autolinking//' source/openvdb/openvdb/CMakeLists.txt
    CXXFLAGS+=" -I$prefix/include -Wa,-mbig-obj" with_cmake -DOPENVDB_{CORE_SHARED,BUILD_BINARIES,USE_DELAYED_LOADING}=OFF \
        -DUSE_{BLOSC,EXPLICIT_INSTANTIATION,CCACHE}=OFF -DCONCURRENT_MALLOC=None
}

build_bullet() {
    unpack bullet
    archive bullet-float64 "$cxx -DBT_USE_DOUBLE_PRECISION -Isource/src" \
        source/src/bt{LinearMath,BulletCollision,BulletDynamics}All.cpp
    sed -i '/^Cflags/s/$/ -DBT_USE_DOUBLE_PRECISION/' "$prefix/lib/pkgconfig/bullet-float64.pc"
    (cd source/src && find . -name '*.h' -exec cp --parents -t "$prefix/include" {} +)
}

build_voro() {
    unpack voro++
    archive voro++ "$cxx" source/src/voro++.cc
    install -Dm644 -t "$prefix/include/voro++" source/src/*.hh
}

build_recast() {
    unpack recastnavigation
    with_cmake -DRECASTNAVIGATION_{DEMO,EXAMPLES,TESTS}=OFF
}

build_opencv() {
    unpack opencv
    with_cmake -DBUILD_LIST=core,imgproc,video -DCPU_BASELINE=SSE2 -DCPU_DISPATCH= \
        -DBUILD_{opencv_apps,ITT,PERF_TESTS,TESTS,ZLIB}=OFF -DCV_TRACE=OFF \
        -DWITH_{ADE,DIRECTX,DSHOW,EIGEN,FFMPEG,IPP,ITT,JASPER,JPEG,LAPACK,MSMF,OPENCL}=OFF \
        -DWITH_{OPENEXR,OPENJPEG,PNG,PROTOBUF,QUIRC,TIFF,WEBP,GSTREAMER,1394}=OFF \
        -DOPENCV_DLLVERSION= -DOPENCV_{LIB,LIB_ARCHIVE}_INSTALL_PATH=lib
}

build_ceres() {
    unpack ceres-solver
    with_cmake -DMINIGLOG=ON -DMINIGLOG_MAX_LOG_LEVEL=-2 -DBUILD_{BENCHMARKS,EXAMPLES}=OFF \
        -D{CUDA,CXSPARSE,GFLAGS,LAPACK,SCHUR_SPECIALIZATIONS,SUITESPARSE}=OFF
}

build_googletest() {
    unpack googletest
    with_cmake
}

build_rapidcheck() {
    unpack rapidcheck trixie
    with_cmake -DRC_ENABLE_GTEST=ON -DRC_ENABLE_TESTS=OFF
}

build_x264() {
    unpack x264
    (cd source && CC=$cc ./configure --host="$host" --cross-prefix="$host-" --prefix="$prefix" \
        --enable-static --disable-{asm,cli,opencl} --bit-depth=8 --extra-cflags=-O1 &&
        make -j"$(nproc)" install)
}

build_vpx() {
    unpack libvpx
    (cd source && CROSS=$host- CC=$cc CXX=$cxx ./configure --target=generic-gnu --prefix="$prefix" \
        --disable-{docs,examples,multithread,optimizations,tools,unit-tests} && make -j"$(nproc)" install)
}

build_webp() {
    unpack libwebp
    with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX}=OFF
}

build_zimg() {
    unpack zimg
    autoreconf -fi source
    with_configure --disable-simd
}

build_ffmpeg() {
    unpack ffmpeg
    cd source || return
    ./configure --prefix="$prefix" --arch=x86_64 --target-os=mingw32 --cross-prefix="$host-" \
        --cc="$cc" --cxx="$cxx" --pkg-config=pkg-config --pkg-config-flags=--static --optflags=-O1 \
        --extra-ldflags=-static --extra-libs=-lssp --enable-{gpl,libopus,libvorbis,libvpx,libwebp,libx264,libzimg,zlib} \
        --extra-cflags="-I$prefix/include" --extra-ldflags="-L$prefix/lib" \
        --disable-{asm,autodetect,debug,decoders,doc,encoders,network} \
        --enable-{de,en}coder=aac,apng,ffv1,flac,gif,libopus,libvpx_vp8,libvpx_vp9,mjpeg,mpeg4,pam,png \
        --enable-{de,en}coder=exr,pcm_f32le,pcm_f64le,pcm_s16le,prores,qtrle,rawvideo,targa,wrapped_avframe \
        --enable-decoder=h264,hevc,mp3,vorbis,vp8,vp9 \
        --enable-encoder=libvorbis,libwebp,libwebp_anim,libx264,prores_ks
    make -j"$(nproc)" ffmpeg.exe ffprobe.exe
    install -t "$prefix/bin" ffmpeg.exe ffprobe.exe
}
