## What the suites share: checks, and scenes in a few lines.
extends Node3D

const G = 9.8
const DT = 1.0 / 60

var check_count = 0
var errors


func check(claim, what = ""):
	check_count += 1
	if not claim:
		push_error("check failed %s" % what)


func equal(value, expected):
	check(value == expected, "%s is not %s" % [value, expected])


func near(value, expected, tolerance):
	var error = (value - expected).length() if value is Vector3 else absf(value - expected)
	check(error <= tolerance, "%s is not within %s of %s" % [value, tolerance, expected])


## Exactly one error has been reported since the last call, and it has this text.
func expect_error(text):
	var reported = errors.duplicate()
	var is_right = reported.size() == 1 and text in reported[0]
	if is_right:
		errors.clear()
	check(is_right, "expected \"%s\", but got %s" % [text, reported])


func is_carom():
	return PhysicsServer3D.is_class("CaromServer")


func ticks(count):
	for i in count:
		await get_tree().physics_frame


func make(node, properties):
	for key in properties:
		assert(node.get(key) != null or key in node, "no property " + key)
		node.set(key, properties[key])
	return node


func box(x = 1.0, y = x, z = x):
	return make(BoxShape3D.new(), {size = Vector3(x, y, z)})


func sphere(radius = 0.5):
	return make(SphereShape3D.new(), {radius = radius})


## Takes quads whose corners are clockwise from the front.
func mesh(quads, is_two_sided = false):
	var faces = PackedVector3Array()
	for q in quads:
		faces.append_array([q[0], q[1], q[2], q[0], q[2], q[3]])
	return make(ConcavePolygonShape3D.new(), {data = faces, backface_collision = is_two_sided})


func flat_quad(x, z, size):
	return [Vector3(x, 0, z), Vector3(x + size, 0, z), Vector3(x + size, 0, z + size), Vector3(x, 0, z + size)]


func material(properties):
	return make(PhysicsMaterial.new(), properties)


func attach(node, shape, at = Vector3.ZERO):
	var child = make(CollisionShape3D.new(), {shape = shape, position = at})
	node.add_child(child)
	return child


func add(node, shape, at, properties = {}):
	attach(node, shape)
	node.position = at
	add_child(make(node, properties))
	return node


## It has no damping, unless the properties give it some.
func rigid(shape, at, properties = {}):
	var undamped = {linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE, angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE}
	return add(RigidBody3D.new(), shape, at, undamped.merged(properties, true))


func weightless(shape, at, properties = {}):
	return rigid(shape, at, properties.merged({gravity_scale = 0.0, can_sleep = false}))


func fixed(shape, at, properties = {}):
	return add(StaticBody3D.new(), shape, at, properties)


## Its top is y = 0.
func ground(properties = {}):
	return fixed(box(100, 1, 100), Vector3(0, -0.5, 0), properties)


func state_of(body):
	return PhysicsServer3D.body_get_direct_state(body.get_rid())


func queries():
	return get_world_3d().direct_space_state


func ray(from, to, properties = {}):
	return queries().intersect_ray(make(PhysicsRayQueryParameters3D.create(from, to), properties))


func join(joint, a, b, at, properties = {}):
	make(joint, properties).position = at
	joint.node_a = a.get_path()
	if b:
		joint.node_b = b.get_path()
	add_child(joint)
	return joint
