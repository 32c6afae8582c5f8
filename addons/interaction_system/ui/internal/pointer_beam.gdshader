// A pointer's beam, on a tube from y = -0.5 to 0.5. It fades in from the hand.
shader_type spatial;
render_mode unshaded, fog_disabled;

uniform vec4 color : source_color = vec4(1.0);

varying float along;

void vertex() {
	along = VERTEX.y + 0.5;
}

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a * mix(0.3, 0.9, smoothstep(0.0, 0.3, along));
}
