from django.urls import path

from frontend.accounts import sign_in, views

urlpatterns = [
    path("account", views.account, name="account"),
    path("sign-in", sign_in.SignIn.as_view(), name="sign-in"),
    path("password", sign_in.forgotten_password, name="forgotten-password"),
    path("password/<uidb64>/<token>", sign_in.NewPassword.as_view(), name="new-password"),
]
