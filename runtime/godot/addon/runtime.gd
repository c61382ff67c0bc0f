@tool
extends RefCounted
## What all effects share: the engine, and its textures, meshes and shaders in Godot's forms.

enum Program { BILLBOARD, MATERIAL_QUAD, MATERIAL_MESH, SURFACE }
enum Blend { OVER, MULTIPLY, DISTORTION }
enum Format { HALF, HALF_ARRAY, RGBA8, SRGB8 }

const SHADERS: Array[ShaderInclude] = [
	preload("shaders/billboard.gdshaderinc"),
	preload("shaders/material_quad.gdshaderinc"),
	preload("shaders/material_mesh.gdshaderinc"),
	preload("shaders/surface.gdshaderinc"),
]

## By EmberCull. Godot's front faces are clockwise, and the runtime's are anticlockwise.
const CULL_MODES: Array[String] = ["cull_disabled", "cull_front", "cull_back"]

static var _shared: WeakRef = weakref(null)

var engine := EmberlineEngine.new()
var textures: Dictionary[int, Texture] = {}
var meshes: Dictionary[int, ArrayMesh] = {0: _make_quad()}
var _shaders: Dictionary[String, Shader] = {}


## It lives for as long as a pack uses it.
static func shared() -> RefCounted:
	var runtime: RefCounted = _shared.get_ref()
	if not runtime:
		runtime = new()
		_shared = weakref(runtime)
	return runtime


static func to_floats(transform: Transform3D) -> PackedFloat32Array:
	var matrix := Projection(transform)
	var columns := PackedVector4Array([matrix.x, matrix.y, matrix.z, matrix.w])
	return columns.to_byte_array().to_float32_array()


func take_resources(data: Dictionary) -> void:
	for id: int in data.released_ids:
		textures.erase(id)
		meshes.erase(id)
	var new_textures: Dictionary = data.new_textures
	for id: int in new_textures:
		textures[id] = _make_texture(new_textures[id])
	var new_meshes: Dictionary = data.new_meshes
	for id: int in new_meshes:
		meshes[id] = _make_mesh(new_meshes[id])


func shader_for(material: Dictionary, cull: int) -> Shader:
	var modes: Array[String] = ["unshaded", "skip_vertex_transform", CULL_MODES[cull]]
	var defines: String = material.defines
	if material.program == Program.SURFACE and material.writes_depth:
		defines += "#define OPAQUE\n"
	else:
		modes.append("fog_disabled")
		modes.append("blend_mul" if material.blend == Blend.MULTIPLY else "blend_premul_alpha")
		modes.append("depth_draw_always" if material.writes_depth else "depth_draw_never")
	if material.blend == Blend.MULTIPLY:
		defines += "#define MULTIPLIES\n"
	for sampler: Dictionary in material.samplers:
		if not sampler.is_smooth:
			defines += "#define NEAREST\n"
			break

	var included := SHADERS[material.program].resource_path
	var code := 'shader_type spatial;\nrender_mode %s;\n%s#include "%s"\n'
	code %= [", ".join(modes), defines, included]
	if code not in _shaders:
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]


static func _make_texture(described: Dictionary) -> Texture:
	var is_half: bool = described.format in [Format.HALF, Format.HALF_ARRAY]
	var format := Image.FORMAT_RGBAH if is_half else Image.FORMAT_RGBA8
	var texels: PackedByteArray = described.texels
	var width: int = described.width
	var height: int = described.height
	var layer_bytes := width * height * (8 if is_half else 4)
	var layers: Array[Image] = []
	for first: int in range(0, texels.size(), layer_bytes):
		var layer := texels.slice(first, first + layer_bytes)
		layers.append(Image.create_from_data(width, height, false, format, layer))
		if described.format != Format.HALF:
			layers[-1].generate_mipmaps()
	if described.format != Format.HALF_ARRAY:
		return ImageTexture.create_from_image(layers[0])
	var array := Texture2DArray.new()
	array.create_from_images(layers)
	return array


## Colours and tangents go in the custom channels, which keep their precision.
static func _make_mesh(described: Dictionary) -> ArrayMesh:
	var bytes: Dictionary[String, PackedByteArray] = {}
	bytes.assign(described)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	var positions := bytes["positions"].to_vector3_array()
	arrays[Mesh.ARRAY_VERTEX] = positions
	arrays[Mesh.ARRAY_NORMAL] = bytes["normals"].to_vector3_array()
	arrays[Mesh.ARRAY_INDEX] = bytes["indices"].to_int32_array()
	if bytes["uvs"]:
		arrays[Mesh.ARRAY_TEX_UV] = bytes["uvs"].to_vector2_array()
	if bytes["second_uvs"]:
		arrays[Mesh.ARRAY_TEX_UV2] = bytes["second_uvs"].to_vector2_array()
	arrays[Mesh.ARRAY_CUSTOM0] = _floats_or(bytes["colors"], 4 * positions.size(), 1)
	arrays[Mesh.ARRAY_CUSTOM1] = _floats_or(bytes["tangents"], 4 * positions.size(), 0)

	var flags := Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	flags |= Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
	var mesh := ArrayMesh.new()
	if bytes["indices"]:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
	return mesh


static func _floats_or(bytes: PackedByteArray, count: int, fallback: float) -> PackedFloat32Array:
	var floats := bytes.to_float32_array()
	if floats.is_empty():
		floats.resize(count)
		floats.fill(fallback)
	return floats


## The shaders place a quad's corners by their indices alone.
static func _make_quad() -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	var corners := PackedVector3Array([Vector3.ZERO, Vector3.RIGHT, Vector3.UP, Vector3.ONE])
	arrays[Mesh.ARRAY_VERTEX] = corners
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays)
	return mesh
