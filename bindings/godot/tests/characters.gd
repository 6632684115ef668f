extends "res://kit.gd"


## Its origin is 1 m above its feet.
func character(at, shape = CapsuleShape3D.new(), properties = {}):
	return add(CharacterBody3D.new(), shape, at, properties)


## Returns in how many ticks it was on the floor.
func walk(body, velocity, count):
	var grounded = 0
	for i in count:
		body.velocity = Vector3(velocity.x, body.velocity.y - G * DT, velocity.z)
		body.move_and_slide()
		grounded += int(body.is_on_floor())
		await ticks(1)
	return grounded


func test_a_move_stops_at_what_it_hits():
	var base = ground()
	var body = character(Vector3(0, 3, 0))
	check(body.move_and_collide(Vector3.DOWN) == null)
	var hit = body.move_and_collide(Vector3(0, -4, 0))
	equal(hit.get_collider(), base)
	near(hit.get_normal(), Vector3.UP, 1e-3)
	near(hit.get_position(), Vector3.ZERO, 0.01)
	near(hit.get_remainder(), Vector3(0, -3, 0), 0.003)
	near(body.position.y, 1, 0.003)
	body.add_collision_exception_with(base)
	check(not body.test_move(body.transform, Vector3.DOWN))


func test_it_crosses_seams_and_slides_along_a_wall():
	var quads = range(64).map(func(i): return flat_quad(i % 8 - 4, i / 8 - 4, 1))
	quads.append([Vector3(3, 0, -4), Vector3(3, 3, -4), Vector3(3, 3, 4), Vector3(3, 0, 4)])
	fixed(mesh(quads), Vector3.ZERO)
	for i in 64:
		fixed(box(), Vector3(i % 8 - 3.5, 9.5, i / 8 - 3.5))
	fixed(box(1, 3, 8), Vector3(3.5, 11.5, 0))
	for height in [1, 11]:
		for shape in [CapsuleShape3D.new(), box(1, 2, 1), CylinderShape3D.new()]:
			var body = character(Vector3(-3, height + 0.001, -3), shape)
			equal(await walk(body, Vector3(4, 0, 3), 100), 100)
			near(body.position, Vector3(2.5, height, 2), 0.02)
			check(body.is_on_wall())
			near(body.get_wall_normal(), Vector3.LEFT, 0.01)
			body.free()


func test_it_stands_on_a_gentle_slope_and_slides_down_a_steep_one():
	for degrees in [30, 60]:
		var slope = fixed(box(40, 1, 9), Vector3.ZERO, {rotation_degrees = Vector3(0, 0, degrees)})
		var body = character(Vector3(0, 2.6, 0))
		await walk(body, Vector3.ZERO, 40)
		var start = body.position
		equal(await walk(body, Vector3.ZERO, 60), 60 if degrees == 30 else 0)
		check(body.position.distance_to(start) < 1e-3 if degrees == 30 else body.position.y < start.y - 3)
		if degrees == 30:
			equal(await walk(body, Vector3(3, 0, 0), 30) + await walk(body, Vector3(-3, 0, 0), 30), 60)
			near(body.get_floor_angle(), PI / 6, 1e-2)
		body.free()
		slope.free()


func test_it_rides_a_platform():
	var platform = add(AnimatableBody3D.new(), box(4, 1, 4), Vector3(0, -0.5, 0))
	var body = character(Vector3(0, 1, 0))
	await walk(body, Vector3.ZERO, 5)
	for i in 60:
		platform.position += Vector3(2, 1, 0) * DT
		equal(await walk(body, Vector3.ZERO, 1), 1)
	near(body.position, Vector3(2, 2, 0), 0.05)
	near(body.get_platform_velocity(), Vector3(2, 1, 0), 1e-3)


func test_it_is_pushed_out_of_the_floor_and_stopped_by_a_ceiling():
	ground()
	fixed(box(9, 1, 9), Vector3(0, 3, 0))
	var body = character(Vector3(0, 0.8, 0))
	await walk(body, Vector3.ZERO, 5)
	near(body.position.y, 1, 0.003)
	body.velocity.y = 9
	await walk(body, Vector3.ZERO, 4)
	check(body.is_on_ceiling())
	near(body.position.y, 1.5, 0.003)


func test_a_separation_ray_climbs_a_step():
	ground()
	fixed(box(4, 0.3, 4), Vector3(3, 0.15, 0))
	var body = character(Vector3(0, 1, 0), sphere())
	attach(body, SeparationRayShape3D.new()).rotation.x = PI / 2
	await walk(body, Vector3(3, 0, 0), 60)
	near(body.position, Vector3(3, 1.3, 0), 0.01)
	check(body.is_on_floor())


func test_a_teleport_strikes_nothing_on_the_way():
	var body = character(Vector3.ZERO)
	var ball = weightless(sphere(), Vector3(10, 0, 0))
	await ticks(2)
	body.position.x = 20
	await ticks(3)
	equal(ball.linear_velocity, Vector3.ZERO)
	equal(ray(Vector3(20, 5, 0), Vector3(20, 0, 0)).collider, body)
