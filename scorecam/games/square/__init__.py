"""What games share in which players take turns to add pieces to one open square grid."""
