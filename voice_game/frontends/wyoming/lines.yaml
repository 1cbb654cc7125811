# What only a satellite says.
not_for_me: I only play games. Say "let's play".
quiet_hours: It's quiet time. We can play later.
left_alone: I'll keep our place. Say "let's play" when you want me.
too_long: That was too long for me.
full: I have no room for another game. Ask a grown-up to clear out my old ones.
