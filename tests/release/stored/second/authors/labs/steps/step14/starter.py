def doubled(face):
    pass
