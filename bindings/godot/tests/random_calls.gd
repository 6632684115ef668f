## Seeded random use of the server, with no nodes.
extends "res://kit.gd"

var server = PhysicsServer3D
var random = RandomNumberGenerator.new()
var space
var shapes = [box(), sphere(), CapsuleShape3D.new(), CylinderShape3D.new(), SeparationRayShape3D.new()]
var bodies = []
var areas = []
var joints = []
var inside = {}


func any(list):
	return list[random.randi() % list.size()]


func vector(size):
	return Vector3(random.randf_range(-1, 1), random.randf_range(-1, 1), random.randf_range(-1, 1)) * size


func pose():
	return Transform3D(Basis.from_euler(vector(3)), vector(3) + Vector3.UP * 4)


func new_body():
	var body = server.body_create()
	server.body_set_mode(body, any([0, 1, 2, 2, 2, 3]))
	server.body_add_shape(body, any(shapes).get_rid())
	server.body_set_state(body, server.BODY_STATE_TRANSFORM, pose())
	server.body_set_param(body, server.BODY_PARAM_GRAVITY_SCALE, any([0.0, 1.0, 1.0]))
	server.body_set_max_contacts_reported(body, any([0, 4]))
	server.body_set_space(body, space)
	return body


## No overlap may begin twice, or end without having begun.
func on_overlap(status, other, _instance, other_shape, own_shape, area):
	var key = [area, other, other_shape, own_shape]
	inside[key] = inside.get(key, 0) + (1 if status == server.AREA_BODY_ADDED else -1)
	check(inside[key] >= 0)


func build(seed_value):
	random.seed = seed_value
	space = get_world_3d().space
	ground()
	bodies = range(20).map(func(_i): return new_body())
	joints = range(3).map(func(_i): return server.joint_create())
	areas = range(3).map(func(i):
		var area = server.area_create()
		server.area_add_shape(area, shapes[i].get_rid(), Transform3D().scaled(Vector3.ONE * 4))
		server.area_set_param(area, server.AREA_PARAM_GRAVITY_OVERRIDE_MODE, i)
		server.area_set_param(area, server.AREA_PARAM_GRAVITY_VECTOR, vector(1))
		server.area_set_monitor_callback(area, on_overlap.bind(area))
		server.area_set_space(area, space)
		return area)


## A change that a restore undoes.
func move_something():
	var body = any(bodies)
	var is_rigid = server.body_get_mode(body) >= server.BODY_MODE_RIGID
	var now = server.body_get_state(body, server.BODY_STATE_TRANSFORM)
	match random.randi() % 7:
		0: server.body_apply_impulse(body, vector(3), vector(1))
		1: server.body_set_state(body, server.BODY_STATE_TRANSFORM, any([pose(), now.translated(vector(0.1))]))
		2: server.body_set_constant_force(body, any([Vector3.ZERO, vector(3)]))
		3: server.body_set_state(body, server.BODY_STATE_SLEEPING, any([true, false]))
		4: server.area_set_transform(any(areas), pose())
		5: server.body_apply_torque(body, vector(3))
		6: if is_rigid: server.body_set_state(body, server.BODY_STATE_LINEAR_VELOCITY, vector(3))


## A change that it keeps.
func edit_something():
	var index = random.randi() % bodies.size()
	var body = bodies[index]
	var other = bodies[index - 1]
	match random.randi() % 12:
		0:
			server.free_rid(body)
			bodies[index] = new_body()
		1: server.body_set_mode(body, random.randi() % 4)
		2: server.body_add_shape(body, any(shapes).get_rid(), Transform3D(Basis(), vector(1)))
		3: if server.body_get_shape_count(body): server.body_remove_shape(body, 0)
		4: server.body_set_collision_layer(body, random.randi() % 4)
		5: any([server.body_add_collision_exception, server.body_remove_collision_exception]).call(body, other)
		6: server.joint_make_pin(any(joints), body, vector(1), any([other, RID()]), vector(1))
		7: server.joint_make_hinge(any(joints), body, Transform3D(), other, Transform3D())
		8: server.body_set_param(body, server.BODY_PARAM_CENTER_OF_MASS, vector(0.3))
		9: shapes[1].radius = random.randf_range(0.3, 0.6)
		10: server.body_set_state(body, any([server.BODY_STATE_LINEAR_VELOCITY, server.BODY_STATE_ANGULAR_VELOCITY]), vector(1))
		11:
			server.body_set_space(body, RID())
			server.body_set_space(body, space)


func play(seed_value, count):
	random.seed = seed_value
	var trace = []
	for tick in count:
		if random.randi() % 2:
			move_something()
		Carom.step(space, DT)
		trace.append([Carom.get_hash(space), inside.values().filter(func(count): return count > 0).size(),
				bodies.map(func(body): return server.body_get_direct_state(body).get_contact_count())])
	return trace


func test_any_replay_is_exact():
	build(1)
	for frame in 60:
		for i in 3:
			edit_something()
			move_something()
		if frame % 3 == 0 and frame > 0:
			Carom.restore_frame(space, frame - 1) # with edits that the frame does not have
		Carom.save_frame(space, frame)
		var first = play(frame, 40)
		Carom.restore_frame(space, frame)
		var second = play(frame, 40)
		for tick in range(40).filter(func(i): return first[i] != second[i]).slice(0, 1):
			equal([frame, tick, second[tick]], [frame, tick, first[tick]])
	(joints + bodies + areas).map(server.free_rid)
