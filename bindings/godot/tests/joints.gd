extends "res://kit.gd"


## A body joined at its centre to a static one, as the joint's node B.
func held(joint, properties, motion = {}):
	var at = Vector3(5 * get_child_count(), 0, 0)
	var body = weightless(box(), at, motion)
	join(joint, fixed(box(), at), body, at, properties)
	return body


func test_a_pin_makes_a_pendulum():
	var bob = rigid(sphere(0.05), Vector3(0.1, -1, 0), {can_sleep = false})
	var pin = join(PinJoint3D.new(), bob, null, Vector3.ZERO)
	await ticks(60)
	near(bob.position, Vector3(-0.1, -1, 0), 0.005)
	pin.free()
	await ticks(30)
	check(bob.position.y < -2)


func test_a_hinge_turns_clockwise_to_its_limit():
	var motor = {"motor/enable": true, "motor/target_velocity": 2.0}
	var limits = {"angular_limit/enable": true, "angular_limit/lower": -0.2, "angular_limit/upper": 0.7}
	var wheel = held(HingeJoint3D.new(), motor)
	var door = held(HingeJoint3D.new(), motor.merged(limits))
	var weak = held(HingeJoint3D.new(), motor.merged({"motor/max_impulse": 0.001}))
	var lone = weightless(box(), Vector3(0, 9, 0))
	join(HingeJoint3D.new(), lone, null, lone.position, motor)
	await ticks(60)
	near(wheel.angular_velocity, Vector3(0, 0, -2), 1e-2)
	near(door.rotation.z, -0.7, 0.02)
	near(weak.angular_velocity.z, -0.36, 0.01)
	near(lone.angular_velocity.z, -2, 1e-2)


func test_a_slider_stops_at_its_limits():
	var limits = {"linear_limit/lower_distance": -0.5, "linear_limit/upper_distance": 2.0}
	for push_and_end in [[1, 2.0], [-1, -0.5]]:
		var body = held(SliderJoint3D.new(), limits, {constant_force = Vector3(9 * push_and_end[0], 5, 5),
				constant_torque = Vector3.ONE})
		var start = body.position
		await ticks(60)
		near(body.position - start, Vector3(push_and_end[1], 0, 0), 0.02)
		near(body.rotation, Vector3.ZERO, 0.01)


func test_a_cone_twist_limits_swing_and_twist():
	var spans = {swing_span = 0.5, twist_span = 0.3}
	var swung = held(ConeTwistJoint3D.new(), spans, {constant_torque = Vector3(0, 0.5, 0)})
	var twisted = held(ConeTwistJoint3D.new(), spans, {constant_torque = Vector3(0.5, 0, 0)})
	await ticks(60)
	near(swung.basis.x.angle_to(Vector3.RIGHT), 0.5, 0.02)
	near(twisted.rotation, Vector3(0.3, 0, 0), 0.02)


func test_each_of_six_axes_has_limits_motors_and_springs():
	for i in 3:
		var axis = Basis()[i]
		var on = func(properties):
			var named = {}
			for key in properties:
				named[key.replace("/", "_%s/" % "xyz"[i])] = properties[key]
			return named
		var slid = held(Generic6DOFJoint3D.new(), on.call({"linear_limit/upper_distance": 1.0}), {constant_force = Vector3.ONE * 9})
		var turned = held(Generic6DOFJoint3D.new(), on.call({"angular_limit/lower_angle": -0.4, "angular_limit/upper_angle": 0.1}),
				{constant_torque = axis})
		var driven = held(Generic6DOFJoint3D.new(), on.call({"linear_limit/enabled": false, "linear_motor/enabled": true,
				"linear_motor/target_velocity": 0.5, "linear_motor/force_limit": 99.0, "angular_limit/enabled": false,
				"angular_motor/enabled": true, "angular_motor/target_velocity": 1.0}))
		var sprung = held(Generic6DOFJoint3D.new(), on.call({"linear_limit/enabled": false, "linear_spring/enabled": true,
				"linear_spring/stiffness": 100.0, "linear_spring/damping": 20.0, "linear_spring/equilibrium_point": 0.3,
				"angular_limit/enabled": false, "angular_spring/enabled": true, "angular_spring/stiffness": 20.0,
				"angular_spring/damping": 4.0, "angular_spring/equilibrium_point": 0.2}))
		var starts = [slid.position, sprung.position]
		await ticks(60)
		near(slid.position - starts[0], axis, 0.02)
		near(turned.rotation, axis * 0.4, 0.02)
		near(driven.linear_velocity, axis * 0.5, 0.01)
		near(driven.angular_velocity, -axis, 0.01)
		near(sprung.position - starts[1], axis * 0.3, 0.01)
		near(sprung.rotation, axis * -0.2, 0.01)


func test_joined_bodies_collide_only_if_asked():
	for excludes in [true, false]:
		var x = 9 * int(excludes)
		var cart = weightless(box(), Vector3(x + 1.5, 0, 0), {constant_force = Vector3.LEFT * 9})
		join(SliderJoint3D.new(), fixed(box(), Vector3(x, 0, 0)), cart, cart.position, {exclude_nodes_from_collision = excludes})
		await ticks(60)
		near(cart.position.x - x, 0.5 if excludes else 1.0, 0.03)
