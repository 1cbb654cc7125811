prizes: [acorn, feather, pine cone]
