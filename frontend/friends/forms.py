from django import forms

from frontend.http.forms import Form


class SearchForm(Form):
    q = forms.CharField(required=False)
