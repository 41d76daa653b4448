from frontend import features

urlpatterns = [page for urls in features.modules_named("urls") for page in urls.urlpatterns]
